"""A model in words: exact values by name, small tables for laws, and formulas for functions on the line."""

from __future__ import annotations

from fractions import Fraction
from functools import partial
from itertools import islice, product
from typing import Any

from ..language.binding import bind, substitute
from ..language.plain import to_plain
from ..language.sorts import INTEGER, OUTCOME, PROPOSITION, REAL, Sort
from ..language.terms import Term, as_term, node, variable
from . import families, lines
from .arithmetic import Exhausted, Number, Undecided, Undefined
from .evaluator import Evaluator
from .exact import Exact, ball
from .models import Model
from .plans import is_random, signature
from .sources import Needs, Polynomial, Source
from .values import Entries, Law, Outcome, is_label, masses

_PROBLEMS = (Undecided, Undefined, Exhausted, Needs)
_MOST_ROWS = 64


def _rational(x: Fraction) -> str:
    """Long runs of zeros are written as powers of ten."""
    if 0 < abs(x - 1) < Fraction(1, 10**7) and x.denominator % 10**7 == 0:
        return f"1 {'+' if x > 1 else '-'} {_rational(abs(x - 1))}"
    for whole, sign in ((x.numerator, ""), (x.denominator, "-")):
        if whole and whole % 10**7 == 0:
            zeros = len(text := str(whole)) - len(text.rstrip("0"))
            rest = x / Fraction(10) ** (-zeros if sign else zeros)
            power = f"10**(-{zeros})" if sign else f"10**{zeros}"
            if rest.denominator > 1 and sign and 10**6 % rest.denominator == 0:
                shift = next(k for k in range(7) if (rest * 10**k).denominator == 1)
                rest, power = rest * 10**shift, f"10**(-{zeros + shift})"
            return power if rest == 1 else f"{rest}*{power}"
    return str(x)


def _is_rational(x: Number) -> bool:
    return type(x).__name__ == "fmpq"


def number(N: Exact, x: Number, digits: int = 12) -> str:
    """A short rational exactly; otherwise the leading digits."""
    if N.infinite(x):
        return "oo" if x > 0 else "-oo"
    if _is_rational(x) and x.height_bits() < 4000 and len(text := _rational(N.fraction(x))) <= 2 * digits:
        return text
    enclosure = ball(x)
    if enclosure.rel_accuracy_bits() < 10:
        return enclosure.str(3)
    return enclosure.str(digits, radius=False)


def sides(N: Exact, left: Number, right: Number) -> tuple[str, str]:
    """With digits enough to tell them apart."""
    for digits in (12, 24, 48, 96):
        if (shown := (number(N, left, digits), number(N, right, digits)))[0][: digits - 2] != shown[1][: digits - 2]:
            return shown
    return number(N, left), number(N, right)


def ratio(N: Exact, left: Number, right: Number) -> Fraction | None:
    try:
        value = N.div(left, right)
        return None if N.infinite(value) else N.fraction(value)
    except _PROBLEMS:
        return None


def numbers(ev: Evaluator, model: Model) -> tuple[tuple[Term, Fraction], ...]:
    found = []
    for name in model.plan.scalars:
        try:
            found += [] if ev.N.infinite(value := ev.value(name)) else [(name, ev.N.fraction(value))]
        except _PROBLEMS:
            continue
    return tuple(found)


def closed_terms(ev: Evaluator, model: Model) -> dict[Term, Term]:
    """The numbers and the functions on the line that a closed term can stand for."""
    from .given import exact_number

    closed: dict[Term, Term] = {}
    for name in model.plan.names:
        if model.given.has(name.name):
            written = model.given.values.get(name.name)
            written = exact_number(written) if name.sort.is_numeric else written
            if isinstance(written, Fraction | Term):
                closed[name] = as_term(written)
        elif model.is_formula(name):
            closed[name] = bind(families.x, model.formula(name, (name.name,)).written(families.x))
    for name in model.plan.scalars:
        try:
            value = ev.value(name)
        except _PROBLEMS:
            value = None
        cell = model.cells.get(("scalar", name.name))
        if cell is not None:
            exact = as_term(ev.N.fraction(value)) if _is_rational(value) else cell
            closed[name] = substitute(as_term(exact), closed)
    return closed


class _Writer:
    def __init__(self, ev: Evaluator, model: Model) -> None:
        self.ev, self.model, self.N = ev, model, ev.N
        self._read = list(model.read)
        self.draws: dict[Source, str] = {}

    def point(self, x: Any) -> str:
        N: Any = self.N
        if isinstance(x, Outcome):
            return f"ω{self.ev.points(OUTCOME).index(x) + 1}"
        if isinstance(x, bool) or is_label(x):
            return str(x).lower() if isinstance(x, bool) else str(x)
        if isinstance(x, tuple):
            return f"({', '.join(map(self.point, x))})"
        if isinstance(x, Entries) or callable(x):
            if self.model.on_lines and isinstance(x, Entries) and x.items == (x.rest,):
                return f"[{self.point(x.rest)} at every index]"
            items = x.items if isinstance(x, Entries) else [x(N.number(k + 1)) for k in range(self._horizon())]
            return f"[{', '.join(map(self.point, items))}]"
        if isinstance(x, Law) and x.sources and len(x.atoms) == 1:
            return f"the law of {self.point(x.atoms[0].point)}"
        if isinstance(x, Law):
            return self.table([(weight, self.point(point)) for weight, point in x.atoms])
        if isinstance(x, Polynomial):
            return " + ".join(self._monomial(monomial, c) for monomial, c in x.terms.items())
        return _rational(N.fraction(x)) if _is_rational(x) and x.height_bits() < 14000 else number(N, x, 20)

    def _horizon(self) -> int:
        return self.model.horizon(self.ev)

    def _monomial(self, monomial: tuple[Source, ...], coefficient: Number) -> str:
        names = [self.draws.setdefault(source, f"ξ{len(self.draws) + 1}") for source in monomial]
        factor = self.point(coefficient)
        return "*".join(names if factor == "1" and names else [factor, *names])

    def table(self, rows: list[tuple[Number, str]]) -> str:
        totals = masses(self.N, rows)
        return "{" + ", ".join(f"{point}: {self.point(mass)}" for point, mass in sorted(totals.items())) + "}"

    def _at(self, name: Term, *arguments: Any) -> str:
        try:
            return self.point(self.ev.value(name, *arguments))
        except Undefined:
            return "undefined"

    def _start(self, name: Term, outcome: Outcome) -> str:
        return f"{self._at(name, outcome, self.N.zero)} then " if name in self.model.plan.from_zero else ""

    def joint(self, names: list[Term]) -> str:
        rows = []
        for weight, outcome in self.ev.base().atoms:
            shown = [self._start(name, outcome) + self._at(name, outcome) for name in names]
            rows.append((weight, shown[0] if len(shown) == 1 else f"({', '.join(shown)})"))
        return rows[0][1] if len(rows) == 1 and self.draws else self.table(rows)

    def _indices(self, name: Term) -> list[int]:
        """The integer arguments at which the claim or a hypothesis read a function of one integer."""
        return [key[2] for key in self._read if key[1:2] == (name.name,) and key[2:] and isinstance(key[2], int)]

    def _domain(self, sort: Sort) -> list[Any]:
        N = self.N
        if sort == INTEGER:
            return [N.number(k) for k in range(-1, self._horizon() + 3)]
        if sort.kind == "tuple":
            return list(product(*map(self._domain, sort.parts)))
        if sort.kind == "function":
            rows = islice(product(self._domain(sort.result), repeat=self._horizon()), _MOST_ROWS)
            return [Entries(N, row, self.ev.padding(sort.result)) for row in rows]
        return self.model.support(self.ev, sort)

    def function(self, name: Term) -> str:
        model, (domains, result) = self.model, signature(name.sort)
        if model.on_lines and lines.has_space(name.sort):
            return lines.formula(model, name)
        smooth = model.is_series(name) or (domains == [REAL] and result.is_numeric and not model.is_tabulated(name))
        if smooth and name not in model.plan.pins and not model.given.has(name.name):
            x, envelope = variable("x"), model.envelope(name)
            body = model.formula(name, (name.name,)).written(x)
            whole = partial(node, "floor") if result == INTEGER else as_term
            if envelope is not None:
                body = envelope.template(x, whole(families.SQUASHES[model.raw_kind(name)](body)))
            body = whole(body)
            return f"x -> {to_plain(body)}{model.improper_part(name)}"
        if domains == [INTEGER] and result != PROPOSITION and min(self._indices(name), default=1) > 0:
            last = max([self._horizon(), *self._indices(name)])
            return f"[{', '.join(self._at(name, self.N.number(k + 1)) for k in range(last))}]"
        entries = []
        is_drawn = not (name in model.plan.pins or model.given.has(name.name) or model.envelope(name))
        ignored = [is_drawn and sort is None for sort in model.arguments(name)]
        pools = [["any"] if skipped else self._domain(sort) for sort, skipped in zip(domains, ignored, strict=True)]
        for arguments in islice(product(*pools), _MOST_ROWS):
            entries.append((self.point(arguments[0] if len(arguments) == 1 else arguments), self._at(name, *arguments)))
        if result == PROPOSITION:
            return "{" + ", ".join(point for point, truth in entries if truth == "true") + "}"
        return "{" + ", ".join(f"{point}: {value}" for point, value in dict(entries).items()) + "}"


def describe(ev: Evaluator, model: Model) -> dict[str, str]:
    """Random variables share one entry, "X,Y", which is their joint law."""
    writer, closed, values = _Writer(ev, model), closed_terms(ev, model), {}
    random = [name for name in model.plan.names if is_random(name) and name not in model.plan.rules]
    for name in model.plan.names:
        try:
            if name in model.plan.rules:
                values[name.name] = f"as the hypotheses define it, and otherwise {writer.point(model.start(ev, name))}"
            elif name in random:
                if name == random[0]:
                    values[",".join(each.name for each in random)] = writer.joint(random)
            elif name.sort.kind == "function" and name in closed and model.given.has(name.name):
                values[name.name] = to_plain(closed[name])
            elif name.sort.kind == "function":
                values[name.name] = writer.function(name)
            elif name in closed and not _is_plain_rational(ev, name):
                values[name.name] = to_plain(closed[name])
            else:
                values[name.name] = writer.point(ev.value(name))
        except _PROBLEMS:
            values[name.name] = "(no finite description)"
    if model.on_lines:
        values["every space"] = "the real line"
    for source, title in writer.draws.items():
        parameters = {"normal": "0, 1", "uniform": "0, 1", "exponential": "1"}.get(source.kind)
        values[title] = f"an independent {source.kind}({parameters or writer.point(source.mean)})"
        if source.kind == "pareto":
            values[title] += f", with Pr({title} > x) = x**(-{writer.point(source.mean)}) for x >= 1"
    return values


def _is_plain_rational(ev: Evaluator, name: Term) -> bool:
    try:
        return _is_rational(ev.value(name))
    except _PROBLEMS:
        return False
