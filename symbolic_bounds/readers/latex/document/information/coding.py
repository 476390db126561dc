"""Codes and channels: messages, encoders, memoryless sources and channels, and capacity."""

from __future__ import annotations

from collections.abc import Sequence

from ....syntax import Syntax, bracket, call, compare, name
from ...prose import vocabulary as known
from ...prose.sentences import is_negated
from ...prose.subjects import for_integers, listing, numeral
from ...syntax.blocks import as_function, is_block, is_element, is_letter, measure, size_of_range, spells_block, stem_of
from ...syntax.formulas import NOTHING
from ...syntax.masses import capital, is_variable, use_of
from ...syntax.names import factors, mentions, name_of, scripts
from .scanning import Scan

_CHANNEL = known.phrases("discrete? memoryless channel, dmc")
_OF_NETWORKS = known.words(
    "multiple-access broadcast state states wiretap wire-tap relay interference compound varying two-way fading "
    "quantum jammer channels mixture"
)
_FEEDBACK = known.words("feedback fed causal causally adaptive adaptively")
OF_SENDING = known.words(
    "encoder encoders encoding sender senders transmitter transmitters input inputs output outputs receiver decoder"
)
# Words that name the parts of a code, and cannot tell how an input is chosen.
_OF_CODES = OF_SENDING | known.words(
    "$ $$ , . ; : ( ) a an the and let be is are consider we fix with of over through to denote denotes its discrete "
    "memoryless channel dmc finite alphabet alphabets capacity transition probability probabilities law kernel used "
    "times uses sequence sequences block length corresponding message codeword codebook sends sent transmitted "
    "then get have suppose assume that when without no feedback"
)
_CONSTRAINED = known.words("cost power constraint constrained zero-error secrecy energy")
_NOISY = known.words("random randomized randomised stochastic noise noisy")
_QUALIFYING = known.words("given conditionally conditioned under but hypothesis pairwise")
_UNIFORM = known.phrases(
    "uniform on|over, uniformly distributed|drawn|chosen? on|over|from|in, "
    "drawn|chosen|distributed|selected uniformly on|over|from|in, drawn|chosen|selected uniformly at random from|in"
)
_IID = known.phrases("iid, independent and? identically distributed")
_DIFFERENTIAL = known.phrases("differential entropy|entropies")
_FUNCTION_OF = known.phrases("is a deterministic? function of")
_BINARY = known.phrases("binary entropy function?")


def _determined(scan: Scan, value: Syntax, arguments: Sequence[Syntax]) -> None:
    zero = compare(measure("H", [value, *arguments], "|" + "," * len(arguments[1:])), "eq", numeral("0", value))
    index = scripts(value)[1]
    is_each = is_letter(value)
    scan.statements.append(for_integers(index, [compare(index, "ge", numeral("1", index))], zero) if is_each else zero)
    for past in (each for each in arguments if is_each and not is_variable(each)):
        scan.mark("feedback", stem_of(value), stem_of(past))


def _functions(scan: Scan) -> None:
    """`X^n = f(M)` with a new `f` leaves no doubt about `X^n`, and says no more."""
    for at, formula in scan.formulas():
        if spells_block(formula):
            scan.used.add(at)
            scan.introduced.add(name_of(stem_of(formula.parts[0])))
        found = as_function(*formula.parts) if formula.text in ("eq", ":=") else None
        if found is None or is_variable(formula.parts[0]) or not scan.is_plain(at):
            continue
        if not (scan.ends_at(at + 1) or scan.text(at + 1) in ("over", "through", "to")) or _NOISY & {*scan.texts}:
            continue
        if is_block(formula.parts[0]) and all(map(is_variable, found[1])):
            scan.mark("open_loop", stem_of(formula.parts[0]))
        if name_of(scripts(found[0])[0]) not in scan.context.seen or not scan.is_claimed(at):
            _determined(scan, formula.parts[0], found[1])
    for _, start, end in scan.matches(_FUNCTION_OF):
        value, source = scan.formula(start - 1), scan.formula(end)
        arguments = source.parts if source.is_tuple else (source,)
        is_new = name_of(stem_of(value)) not in scan.context.seen and scan.text(start - 2) not in known.PREPOSITIONS
        is_all = scan.text(end + 1) in ("", "only", "alone", ";") and all(map(is_element, (value, *arguments)))
        if is_new and is_all and scan.is_plain(start) and not scan.is_in_statement:
            _determined(scan, value, arguments)


def _channel(scan: Scan) -> None:
    """Only a channel with one input and one output, which the sentence shows."""
    shown = {capital(key.removesuffix("_cal")) for key in mentions(*(each for _, each in scan.formulas()))}
    pairs = (factors(each) for _, each in scan.formulas() if len(factors(each)) == 2)
    kernels = [use for pair in pairs if (use := use_of(*pair)) and use.is_conditional]
    for _, start, _ in scan.matches(_CHANNEL):
        is_usual = {"X", "Y"} <= shown and shown.isdisjoint("SZ") and all(use.letters == ("y", "x") for use in kernels)
        if is_usual and _OF_NETWORKS.isdisjoint(scan.texts) and scan.is_plain(start):
            scan.mark("memoryless", *(name(key, scan.words[start].place) for key in "XY"))
    said = (at for at, text in enumerate(scan.texts) if text == "memoryless")
    if "memory" in scan.texts or any(is_negated(scan.texts[max(at - 3, 0) : at]) for at in said):
        scan.context.end(lambda fact: fact.entry.formula.callee == "memoryless")
    _feedback(scan)
    for at, text in enumerate(scan.texts):
        ends = [name(key, scan.words[at].place) for key in "XY"]
        if text == "message" and is_variable(subject := _subject(scan.formula(at + 1))):
            scan.mark("message", subject, *ends)
        elif text == "capacity" and _CONSTRAINED.isdisjoint(scan.texts) and scan.marked("memoryless"):
            is_own = any(scan.matches(_CHANNEL)) and scan.text(at - 1) in ("with", "of", "and", "has")
            if is_own and name_of(scan.formula(at + 1)) and scan.is_plain(at):
                scan.mark("capacity", scan.formula(at + 1), *ends)


def _may_tell_of_inputs(scan: Scan) -> bool:
    """Whether words or formulas that are not read here may say how the inputs are chosen."""
    has_channel = bool(scan.marked("memoryless"))
    for at, formula in scan.formulas() if has_channel else ():
        subject = formula.parts[0] if formula.text in ("eq", ":=", "~") else formula
        if is_letter(subject) or is_block(subject):
            is_plain = subject is formula and _OF_CODES.issuperset(scan.texts)
            is_own = subject is formula or "Y" in mentions(formula)
            if (
                name_of(stem_of(subject)) == "X"
                and is_own
                and not is_plain
                and scan.text(at - 1) not in ("on", "given")
            ):
                return True
    is_about = has_channel or not known.words("encoder sender transmitter").isdisjoint(scan.texts)
    return is_about and not OF_SENDING.isdisjoint(scan.texts) and not _OF_CODES.issuperset(scan.texts)


def _feedback(scan: Scan) -> None:
    """A block of inputs or a codeword only suggests that there is no feedback. Any doubt outweighs that."""
    ends = [name(key, scan.words[0].place) for key in "XY"]
    is_doubtful = _may_tell_of_inputs(scan)
    for at, text in enumerate(scan.texts):
        is_denied = text == "feedback" and scan.text(at - 1) in ("without", "no") and scan.text(at - 2) != "or"
        is_input = is_block(block := scan.formula(at)) and name_of(stem_of(block)) == "X"
        if is_denied and scan.is_plain(at - 1):
            scan.mark("open_loop", ends[0])
        elif text in _FEEDBACK and not is_denied and scan.marked("memoryless"):
            scan.mark("feedback", *ends)
        elif text == "feedback":
            is_doubtful = is_doubtful or not is_denied
        elif (text in ("codeword", "codebook") or (is_input and any(scan.matches(_CHANNEL)))) and scan.is_plain(at):
            scan.mark("seems_open_loop", ends[0])
    if is_doubtful:
        scan.mark("may_feed_back", ends[0])


def _subject(formula: Syntax) -> Syntax:
    return formula.parts[0] if formula.text == "in" else formula


def _messages(scan: Scan) -> None:
    """ "a message $M$, uniform on $[K]$", several of those, and "an index $M \\in [K]$"."""
    for _, start, end in scan.matches(_UNIFORM) if known.words("given conditionally").isdisjoint(scan.texts) else ():
        last = scan.before(start, (",", "is", "be", "are", "and", "independent", "messages", "message", "a")) - 1
        homes = [scan.formula(at) for at in scan.listed(scan.after(end, ("the", "set")))]
        homes = [bracket(*homes, ends="[]")] if scan.text(end + 1) in ("values", "messages") else homes
        positions, clause = scan.listed(last, -1)[-len(homes) :], scan.clause(start)
        subjects, sizes = [scan.formula(at) for at in positions], [each for each in map(size_of_range, homes) if each]
        if not (clause and positions and len(subjects) == len(sizes) == len(homes) and all(map(is_variable, subjects))):
            continue
        is_read = any(each.callee == "uniformly" for each in clause.said.statements)
        if is_read or scan.text(positions[0] - 1) in known.PREPOSITIONS or scan.is_claimed(start):
            continue
        for subject, size in zip(subjects, sizes, strict=True) if scan.is_plain(start) else ():
            for each in scan.clauses:  # the second range is no notation that the text describes
                each.said.words.pop("[]", None)
            scan.mark("random", subject)
            scan.mark("uniformly", subject, bracket(size, ends="[]"))
        if subjects[1:] and scan.is_plain(start) and "independent" in scan.texts[last:start]:
            scan.statements.append(call("independent", subjects[0].place, *subjects))
    for at, formula in scan.formulas():
        is_member = formula.text in ("in", "eq in") and is_variable(formula.parts[0])
        count = size_of_range(formula.parts[-1]) if is_member else None
        if count and scan.is_plain(at) and not scan.is_claimed(at):
            scan.mark("indexes", formula.parts[0], bracket(count, ends="[]"))


def _sources(scan: Scan) -> None:
    """ "$X^n$ is drawn i.i.d.", "a memoryless source $X^n$"."""
    found = [scan.before(start, ("is", "be", "are", "drawn", "an", ",")) - 1 for _, start, _ in scan.matches(_IID)]
    found = [at for at in found if scan.text(at - 1) not in ("and", ",", *known.PREPOSITIONS)]
    for at, text in enumerate(scan.texts):
        if text in ("iid", "memoryless") and scan.text(at + 1) in ("source", "sequence"):
            found.append(scan.after(at + 1, ("source", "sequence", "emits", "produces", "generates", "the", "a")))
    is_read = any(each.callee == "iid" for clause in scan.clauses for each in clause.said.statements)
    for at in found if _QUALIFYING.isdisjoint(scan.texts) else ():
        formula = scan.formula(at)
        formula = formula.parts[0] if spells_block(formula) else formula
        listed = listing(formula) if formula is not NOTHING else None
        family = listed.subjects[0] if listed and len(listed.subjects) == 1 else None
        if family is None or not scan.is_plain(at) or scan.is_claimed(at):
            continue
        if is_block(formula) and name_of(formula.parts[2]):
            scan.statements += [compare(formula.parts[2], "ge", numeral("1", formula))]
            scan.mark("iid", stem_of(formula), formula.parts[2])
        elif family.low and family.low.text == "1" and family.high and is_variable(family.written) and not is_read:
            scan.mark("iid", family.written, family.high)


def _entropies(scan: Scan) -> None:
    """ "$h$ is the binary entropy function". The words "differential entropy" are about `h` too."""
    for _, start, end in scan.matches(_BINARY):
        verb = scan.before(start, ("the",)) - 1
        at = verb - 1 if scan.text(verb) in ("is", "be", "denotes", "denote", "for") else end
        at = scan.after(end, ("is", "denoted", "by", "written")) if at == end else at
        head = factors(scan.formula(at))[0]
        if name_of(head) in ("h", "h_2", "h_b", "H_2", "H_b") and scan.is_plain(start):
            if name_of(head) == "h" and not scan.context.name("h").is_introduced:
                scan.mark("binary_entropy", head)
            scan.used |= {*range(min(at, start), max(at + 1, end))}
    for _, start, _ in scan.matches(_DIFFERENTIAL):
        scan.mark("differential", name("h", scan.words[start].place))


def find(scan: Scan) -> None:
    for read in (_channel, _functions, _messages, _sources, _entropies):
        read(scan)
