"""Codes and channels: messages, encoders, memoryless sources and channels, and capacity."""

from __future__ import annotations

from collections.abc import Sequence

from ....syntax import Syntax, bracket, compare, name
from ...prose import vocabulary as known
from ...prose.clauses import Said
from ...prose.finite import describe_uniform
from ...prose.subjects import Subject, for_integers, listing, numeral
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
_CONSTRAINED = known.words("cost power constraint constrained zero-error secrecy energy")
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
    for at, text in enumerate(scan.texts):
        ends = [name(key, scan.words[at].place) for key in "XY"]
        if text in _FEEDBACK and scan.text(at - 1) not in ("without", "no") and scan.marked("memoryless"):
            scan.mark("feedback", *ends)
        elif text == "message" and is_variable(subject := _subject(scan.formula(at + 1))):
            scan.mark("message", subject, *ends)
        elif text == "capacity" and _CONSTRAINED.isdisjoint(scan.texts) and scan.marked("memoryless"):
            is_own = any(scan.matches(_CHANNEL)) and scan.text(at - 1) in ("with", "of", "and", "has")
            if is_own and name_of(scan.formula(at + 1)) and scan.is_plain(at):
                scan.mark("capacity", scan.formula(at + 1), *ends)


def _subject(formula: Syntax) -> Syntax:
    return formula.parts[0] if formula.text == "in" else formula


def _messages(scan: Scan) -> None:
    """ "a message $M$, uniform on $[K]$", and "an index $M \\in [K]$"."""
    for _, start, end in scan.matches(_UNIFORM):
        at = scan.before(start, (",", "is", "be")) - 1
        clause, where = scan.clause(start), scan.formula(scan.after(end, ("the", "set")))
        where = bracket(where, ends="[]") if scan.text(end + 1) in ("values", "messages") else where
        is_own = scan.text(at - 1) not in known.PREPOSITIONS and known.words("given conditionally").isdisjoint(
            scan.texts
        )
        is_own &= is_variable(scan.formula(at)) and scan.is_plain(start) and not scan.is_claimed(start)
        if clause and not clause.is_read and is_own and size_of_range(where):
            describe_uniform(said := Said(), Subject(scan.formula(at)), where)
            scan.mark("random", scan.formula(at))
            scan.statements += said.statements
    for at, formula in scan.formulas():
        size = size_of_range(formula.parts[1]) if formula.text == "in" and is_variable(formula.parts[0]) else None
        if size and scan.text(at - 1) in ("message", "index", "description") and scan.is_plain(at):
            scan.mark("indexes", formula.parts[0], bracket(size, ends="[]"))


def _sources(scan: Scan) -> None:
    """ "$X^n$ is drawn i.i.d.", "a memoryless source $X^n$"."""
    found = [scan.before(start, ("is", "be", "are", "drawn", "an", ",")) - 1 for _, start, _ in scan.matches(_IID)]
    found = [at for at in found if scan.text(at - 1) not in ("and", ",", *known.PREPOSITIONS)]
    for at, text in enumerate(scan.texts):
        if text in ("iid", "memoryless") and scan.text(at + 1) in ("source", "sequence"):
            found.append(scan.after(at + 1, ("source", "sequence", "emits", "produces", "generates", "the", "a")))
    is_read = any(each.callee == "iid" for clause in scan.clauses for each in clause.said.statements)
    for at in found if known.words("given conditionally conditioned").isdisjoint(scan.texts) else ():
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
