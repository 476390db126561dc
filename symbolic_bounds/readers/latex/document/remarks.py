"""What a sentence shows of its names, whether or not it is read: that the usual reading of them is unsafe."""

from collections.abc import Sequence

from ..prose import vocabulary as known
from ..prose.words import Word
from ..syntax.names import free_names, name_of
from .scopes import Context

_CHANGING = known.words("change changes changing vary varies varying differ differs different")
_PLACES = known.words("line lines occurrence occurrences appearance appearances place places instance instances")
_OF_MATRICES = known.words("matrix matrices operators generator generators hamiltonian hamiltonians")
_CONTINUOUS = known.words("continuous density densities gaussian normal normally exponential pdf")
_DISCRETE = known.words("discrete finite quantized quantised binary")
_QUANTUM = known.words("quantum neumann qubit qubits")
_USUAL_CONSTANTS = frozenset("Cc")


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
    context.own |= {"H"} if texts & _QUANTUM else set()
