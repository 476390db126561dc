"""What a sentence shows of its names, whether or not it is read: that the usual reading of them is unsafe."""

from collections.abc import Sequence

from ..prose import vocabulary as known
from ..prose.clauses import Clause, Role, Span
from ..prose.conventions.bases import BaseSaid, bases_in
from ..prose.words import Word
from ..syntax.names import free_names, name_of
from .scopes import LOGARITHMS, Context

_CHANGING = known.words("change changes changing vary varies varying differ differs different")
_PLACES = known.words("line lines occurrence occurrences appearance appearances place places instance instances")
_OF_MATRICES = known.words("matrix matrices operators generator generators hamiltonian hamiltonians")
_CONTINUOUS = known.words("continuous density densities gaussian normal normally exponential pdf")
_DISCRETE = known.words("discrete finite quantized quantised binary")
_QUANTUM = known.words("quantum neumann qubit qubits")
_TURNING = known.words("now next here turn turning consider treat extend move")
_WIDER = known.phrases(
    "unbounded|unconstrained|unrestricted|dependent|correlated|heavy-tailed|general, "
    "arbitrary distribution|distributions|law|sign, the whole? real line"
)
_NOT_WIDER = known.words("none nonetheless nonnegative nonzero nonempty nontrivial nonasymptotic")
_USUAL_CONSTANTS = frozenset("Cc")


def widens(clause: Clause) -> bool:
    """ "We now turn to unbounded losses": it gives up some hypothesis, and names no symbol."""
    texts = clause.texts
    is_turn = not _TURNING.isdisjoint(texts) or clause.cue.kind == "for"
    is_wider = _WIDER.among(texts) or any(text.startswith("non") and text not in _NOT_WIDER for text in texts)
    return not (clause.is_read or clause.formulas) and clause.role != Role.ASIDE and is_turn and bool(is_wider)


def spoken_of_in_words(footnote: Sequence[Word], before: Sequence[Word]) -> frozenset[str]:
    """A footnote with no formula that is more than a pointer may be about the last formula before it."""
    texts = [word.text for word in footnote if word.text.isalpha()]
    is_pointer = len(texts) < 4 or texts[0] in ("see", "cf", "thanks") or any(word.formula for word in footnote)
    last = next((word.formula for word in reversed(before) if word.formula), None)
    return frozenset() if is_pointer or last is None else frozenset(free_names(last))


def note(words: Sequence[Word], context: Context) -> None:
    texts, formulas = {word.text for word in words}, [word.formula for word in words if word.formula is not None]
    bare = {name_of(each) for each in formulas} - {""}
    if texts & {"constant", "constants"} and texts & _CHANGING and texts & _PLACES:
        listed = set().union(*map(free_names, formulas))
        context.generic |= {key for key in listed if key[0] in "CcK"} or bare or _USUAL_CONSTANTS
    for key in set().union(*map(free_names, formulas)) if texts & _OF_MATRICES else ():
        is_held = any(fact.is_certain and key in fact.about for fact in context.facts)
        if key[0].isupper() and key not in known.COUNT_LETTERS and context.name(key).unread and not is_held:
            context.note(key, is_unsettled=True)
    for key in bare if texts & _CONTINUOUS and not texts & _DISCRETE else ():
        context.note(key, may_be_continuous=True)
    if "base" in texts and any(each == BaseSaid(mentioned=("2",)) for each in bases_in(words)):
        context.reservations[LOGARITHMS] = f"line {words[0].place.line} speaks of the base", Span.DOCUMENT
    context.own |= {"H"} if texts & _QUANTUM else set()
