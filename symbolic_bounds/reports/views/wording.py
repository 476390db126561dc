"""The words for findings and for a witness's values. `Result.message` and the JSON have them as plain text."""

from collections.abc import Callable, Iterable, Sequence
from fractions import Fraction
from string import Formatter

from ...checking.findings import Finding, Fix, Kind
from ...language.plain import to_plain
from ...language.terms import Term, as_term, node
from ...language.witnesses import Assignment, Compound, Digits, Shape, Value, Witness
from .prose import Part, Prose, counted, separated

SIGNS = {"eq": "=", "ne": "!=", "le": "<=", "lt": "<", "ge": ">=", "gt": ">"}
_Spelling = Callable[[str], Part]
_LONGEST_POINT = 160
_FINDINGS = {
    Kind.FAILS: "it fails{at}{sides}",
    Kind.UNDEFINED: "{side_of}{0} is undefined{at}{because}",
    Kind.UNCERTIFIED: "but that could not be certified",
    Kind.CONDITION_FAILS: "{names} needs {0}, which fails{at}",
    Kind.CONDITION_UNSHOWN: "{names} needs {0}, which was not shown",
    Kind.UNBOUNDED: "no constant serves: {0} grows without bound with {1}{at}",
    Kind.NO_CONSTANT: "no constant was found with which it is proved",
    Kind.CONTRADICTION: "the hypotheses contradict each other",
    Kind.FALSE_INSTANCE: "{0} fails at {1} = {2}",
    Kind.GRANT_UNMET: "the proof needs {all}, and no model met that; state it as a hypothesis if it holds",
    Kind.HOLDS_IF: "it holds if {0}",
    Kind.HOLDS_SCALED: "it holds with the right side multiplied by {0}",
    Kind.HOLDS_RELATED: "it holds with {signs}",
    Kind.PROVED_ANYWAY: "the step itself is proved, by {names}",
    Kind.PROVED_INSTEAD: "proved by {names} instead",
    Kind.MISMATCH: "{names} does not match this step",
    Kind.NO_SUCH_FACT: "no fact is named {names}",
    Kind.CONSTANTS: "read as constant, not random: {terms}",
    Kind.ASSUMED: "taken as given; it held in {trials}",
    Kind.FEW_TRIALS: "{few} met the hypotheses and could be evaluated{aside}",
    Kind.NO_COUNTEREXAMPLE: "no counterexample was found",
    Kind.NO_PROOF: "no proof was found",
    Kind.OUT_OF_TIME: "no proof was found in the time allowed",
    Kind.OUT_OF_WORK: "no proof was found with the effort allowed",
    Kind.TOO_DEEP: "the search for a proof went too deep",
    Kind.UNFINISHED: "not finished in {number} s; --timeout allows more",
    Kind.RESTS_ON: "its proof rests on {names}, which is {text}",
    Kind.RESTS_ON_GAP: "its proof rests on {names}, which has a gap",
    Kind.CIRCULAR: "the proof is circular: it rests on itself",
    Kind.NOT_CHECKED: "it was not checked",
    Kind.NOT_SAVED: "no proof was saved",
    Kind.NOT_READ: "not read: {text}{line}",
    Kind.UNDETERMINED: "it depends on what `{text}` is, which is not known",
    Kind.UNREADABLE: "could not be read: {text}",
    Kind.BAD_WITNESS: "the witness could not be read: {text}",
    Kind.REJECTED: "the kernel rejects the proof: {text}",
    Kind.SEARCH_FAULT: "a fault in the search: {text}",
    Kind.NOTE: "{text}",
    Kind.ONE_EDIT: "one small edit makes it provable",
    Kind.CHAIN_CLOSES: "the lines before and after agree with each other, and not with line {line_number}",
    Kind.FAILS_EVERYWHERE: "with its unknown parts as arbitrary quantities, it failed in {trials}",
    Kind.REASON_DIFFERS: "what line {line_number} gives here differs from it by one edit",
    Kind.STANDARD_DIFFERS: "what {text} gives here differs from it by one edit",
    Kind.PARTS_DIFFER: "a part that it only carries along has changed",
    Kind.STRAY_INDEX: "the terms of a sum have an index that nothing binds",
    Kind.TURNED_ROUND: "it points against the other inequalities of its chain",
    Kind.MAY_BE: "perhaps {edit}, though no proof was found after that edit",
    Kind.SHOULD_BE: "{edit}",
    Kind.SAME_SLIP: "it fails through the slip in the step on line {line_number}",
    Kind.CARRIES: "the slip carries into {titles}",
    Kind.DOES_NOT_CARRY: "the slip does not carry into {titles}",
    Kind.MAY_CARRY: "whether the slip carries into {titles} is not known",
    Kind.RESTED_ON: "later results that rest on it: {titles}",
}
_BEFORE = {Kind.UNCERTIFIED: ", ", Kind.FALSE_INSTANCE: ": "}  # these continue a clause
_SHAPES = {
    Shape.LAW: "{{{rows}}}",
    Shape.TABLE: "{{{rows}}}",
    Shape.SET: "{{{items}}}",
    Shape.SEQUENCE: "[{items}]",
    Shape.VECTOR: "({items})",
    Shape.MATRIX: "[{items}]",
    Shape.WHERE: "{{{0}: {1}}}",
    Shape.SPARSE: "{0} and otherwise 0",
    Shape.AS_REQUIRED: "{0} and otherwise as the hypotheses require",
    Shape.WHOLE_SPACE: "the whole space",
    Shape.SUM: "{summands}",
    Shape.PRODUCT: "{factors}",
    Shape.FORMULA: "{0} -> {1}",
    Shape.EXCEPT: "{0}, but {1} for {2}",
    Shape.CONSTANT: "[{0} at every index]",
    Shape.FROM_ZERO: "{0} then {1}",
    Shape.RECURSIVE: "as the hypotheses define it, and otherwise {0}",
    Shape.LAW_OF: "the law of {0}",
    Shape.DRAW: "an independent {0}{1}",
    Shape.PARETO: "an independent pareto({1}), with Pr({0} > x) = x**(-{1}) for x >= 1",
    Shape.OUTCOME: "ω{0}",
    Shape.ENCLOSED: "[{0} +/- {1}]",
    Shape.NEAR_ZERO: "[+/- {0}]",
    Shape.REAL_LINE: "the real line",
    Shape.ANY: "any",
    Shape.UNDEFINED: "undefined",
    Shape.INDESCRIBABLE: "(no finite description)",
}


def _filled(template: str, field: Callable[[str], Sequence[Part]]) -> Prose:
    pieces = ([text, *(field(name) if name else ())] for text, name, _, _ in Formatter().parse(template))
    return [part for piece in pieces for part in piece if part != ""]


def _text(prose: Prose) -> str:
    return "".join(to_plain(part) if isinstance(part, Term) else str(part) for part in prose)


def numeral(x: Fraction | Digits, ratio: Callable[[Fraction], Term] = as_term) -> Term:
    """Long runs of zeros are written as powers of ten."""
    if isinstance(x, Digits):
        return as_term(x.figures) * node("pow", 10, x.exponent) if x.exponent else as_term(x.figures)
    if 0 < abs(x - 1) < Fraction(1, 10**7) and x.denominator % 10**7 == 0:
        return 1 + numeral(x - 1, ratio) if x > 1 else 1 - numeral(1 - x, ratio)
    for whole, sign in ((x.numerator, 1), (x.denominator, -1)):
        if whole and whole % 10**7 == 0:
            exponent = sign * (len(text := str(whole)) - len(text.rstrip("0")))
            rest = x / Fraction(10) ** exponent
            while rest.denominator > 1 and 10**6 % rest.denominator == 0:
                rest, exponent = rest * 10, exponent - 1
            return node("pow", 10, exponent) if rest == 1 else ratio(rest) * node("pow", 10, exponent)
    return ratio(x)


def _flat(x: Fraction) -> Term:
    """-3/4, as a program reads it, and not -(3/4)."""
    return as_term(x) if x.denominator == 1 else node("div", *x.as_integer_ratio())


def rows(table: Compound) -> list[tuple[Value, ...]]:
    pairs = [pair for pair in table.parts if isinstance(pair, tuple)]
    return sorted(pairs, key=lambda pair: value_text(pair[0])) if table.shape == Shape.LAW else pairs


def shown(value: Value, plain: bool = False) -> Prose:
    """With each number as a term; if `plain`, decimals are left as a program reads them."""

    def joined(items: Iterable[Value], between: str) -> Prose:
        return separated((shown(item, plain) for item in items), between)

    if isinstance(value, Digits) and plain:
        return [f"{value.figures:f}" + (f"e{value.exponent:+}" if value.exponent else "")]
    if isinstance(value, Fraction | Digits):
        return [numeral(value, _flat if plain else as_term)]
    if isinstance(value, tuple):
        return ["(", *joined(value, ", "), ")"]
    if not isinstance(value, Compound):
        return [str(value).lower() if isinstance(value, bool) else value]

    if value == Compound(Shape.AS_REQUIRED, (Compound(Shape.TABLE),)):
        return ["as the hypotheses require"]

    def field(name: str) -> Prose:
        if name == "rows":
            return separated((joined(pair, ": ") for pair in rows(value)), ", ")
        between = {"items": ", ", "summands": " + ", "factors": "*" if plain else " · "}.get(name)
        return joined(value.parts, between) if between else shown(value.parts[int(name)], plain)

    return _filled(_SHAPES[value.shape], field)


def value_text(value: Value) -> str:
    return _text(shown(value, plain=True))


def side_text(side: Sequence[Value]) -> str | None:
    return value_text(side[0]) if side else None


def point_text(point: Iterable[Assignment]) -> dict[str, str]:
    """Random variables share one entry, "X,Y", which is their joint law."""
    return {",".join(n.name for n in names) or "every space": value_text(value) for names, value in point}


def _at(witness: Witness) -> str:
    """The names in the failing part, when they fit on a line."""
    failing = {name.name for name in witness.link.free} if witness.link is not None else set()
    text = ", ".join(
        f"{','.join(name.name for name in names)} {'~' if names[1:] else '='} {value_text(value)}"
        for names, value in witness.point
        if any(name.name in failing for name in names)
        or (isinstance(value, Compound) and value.shape in (Shape.DRAW, Shape.PARETO))
    )
    return "" if not text else f" at {text}" if len(text) <= _LONGEST_POINT else " at the witness"


def fix_text(fix: Fix) -> str:
    return f"`{fix.old}` should be `{fix.new}`" if fix.new else f"`{fix.old}` should be left out"


def _clause(finding: Finding, named: _Spelling, apart: Witness | None, signed: _Spelling) -> Prose:
    terms, text, number, place = finding.terms, finding.text, finding.number, finding.place
    witness = None if finding.witness == apart else finding.witness
    trials = counted(int(number), "trial")
    fields: dict[str, Callable[[], Sequence[Part]]] = {
        "at": lambda: [_at(witness)] if witness else [],
        "sides": lambda: (
            [f": the left side is {witness.left} and the right side is {witness.right}"]
            if witness and witness.sides
            else []
        ),
        "side_of": lambda: ["a side of "] * (terms[0].sort.kind == "proposition"),
        "signs": lambda: [signed(terms[0].op), " for ", signed(terms[1].op)],
        "terms": lambda: separated(([term] for term in terms), ", "),
        "all": lambda: separated(([term] for term in terms), " and "),
        "names": lambda: separated(([named(name)] for name in finding.names), ", ") or ["arithmetic"],
        "text": lambda: [text],
        "because": lambda: [f": {text}"] * bool(text),
        "aside": lambda: [f" ({text})"] * bool(text),
        "number": lambda: [f"{number:g}"],
        "line": lambda: [f" (line {place.line}, column {place.column})"] if place and place.line else [],
        "line_number": lambda: [str(place.line)] if place else [],
        "titles": lambda: [", ".join(finding.names) or "the chain's last line"],
        "edit": lambda: [fix_text(finding.fix)] if finding.fix else [],
        "trials": lambda: [trials],
        "few": lambda: [f"only {trials}" if number else "no trial"],
    }
    return _filled(_FINDINGS[finding.kind], lambda name: fields[name]() if name in fields else [terms[int(name)]])


def said(
    findings: Iterable[Finding],
    named: _Spelling = str,
    apart: Witness | None = None,
    signed: _Spelling = SIGNS.__getitem__,
) -> Prose:
    """`named` spells a fact or a result, and `signed` a relation. The caller shows the values of `apart`."""
    clauses = ([_BEFORE.get(finding.kind, "; "), *_clause(finding, named, apart, signed)] for finding in findings)
    return [part for clause in clauses for part in clause][1:]


def findings_text(findings: Iterable[Finding]) -> str:
    return _text(said(findings))
