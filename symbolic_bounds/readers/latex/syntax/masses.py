"""How mass functions are written, and the sums that a divergence or an entropy of them stands for."""

from __future__ import annotations

import re
from collections.abc import Mapping, Sequence
from itertools import pairwise
from typing import NamedTuple

from ...syntax import Syntax, bracket
from .formulas import NOTHING, unparse
from .names import factors, is_symbol, mentions, name_of, run_of, scripts

_VARIABLE = re.compile(r"[ABCMSTUVWXYZ](_(hat|bar|tilde|[0-9]))?'*")
_DIVERGENCES = ("D", "KL", "D_KL", "D_kl", "d_KL")
_DISTANCES = ("TV", "d_TV", "D_TV", "delta_TV")
PROBABILITIES = ("Pr", "P_bb", "P_bf", "Prob", "prob", "P")
_DOTS = ("\\cdot", "\\bullet")


class Use(NamedTuple):
    """`P_{Y|X}(y|x)`, `p(x, y)` or `W(y|x)`."""

    head: Syntax
    points: tuple[Syntax, ...]
    cut: int  # how many points stand before the bar
    variables: tuple[Syntax, ...]  # below it, if there is one for each point

    @property
    def key(self) -> str:
        return name_of(self.head)

    @property
    def letters(self) -> tuple[str, ...]:
        return tuple(map(letter_of, self.points))

    @property
    def is_conditional(self) -> bool:
        return self.cut < len(self.points)

    @property
    def is_of_variables(self) -> bool:
        return bool(self.variables) and name_of(scripts(self.head)[0]) in ("P", "p")


def letter_of(point: Syntax) -> str:
    """`x'` ranges over what `x` does."""
    return name_of(point).rstrip("'")


def is_variable(written: Syntax) -> bool:
    return _VARIABLE.fullmatch(name_of(written)) is not None


def capital(letter: str) -> str:
    return letter[:1].upper() + letter[1:]


def _is_point(written: Syntax) -> bool:
    key = name_of(written)
    return written.kind == "num" or (key[:1].islower() and scripts(written)[0].kind == "symbol" and "_cal" not in key)


def _parted(listed: Syntax) -> tuple[list[Syntax], list[Syntax]] | None:
    """The letters of a subscript before its bar, and those after it."""
    is_list = listed.kind == "bracket" and listed.text[:2] == "  "
    separators = "," + listed.text[2:] * is_list
    if separators.replace(",", "") not in ("", "|"):
        return None
    parts, cut = listed.parts if is_list else (listed,), (separators + "|").index("|")
    first, given = ([each for part in half for each in factors(part)] for half in (parts[:cut], parts[cut:]))
    return first, given


def variables_below(head: Syntax) -> list[Syntax]:
    """The `X` and `Y` of `P_{XY}`."""
    first, given = _parted(scripts(head)[1]) or ([], [])
    is_law = name_of(scripts(head)[0]) in tuple("PpQq") and bool(name_of(head)) and not given
    return first if is_law and all(map(is_variable, first)) else []


def use_of(head: Syntax, argument: Syntax) -> Use | None:
    brackets = scripts(argument)[0]
    if brackets.kind != "bracket" or brackets.text.replace(",", "") not in ("()", "()|") or not name_of(head):
        return None
    if not brackets.parts or not all(map(_is_point, brackets.parts)):
        return None
    count = (brackets.text[1:] + "|").index("|")
    first, given = _parted(scripts(head)[1]) or ([], [])
    is_matched = (len(first), len(first + given)) == (count, len(brackets.parts))
    is_matched = is_matched and all(map(is_variable, first + given)) and scripts(head)[2] is NOTHING
    return Use(head, brackets.parts, count, (*first, *given) if is_matched else ())


class Density(NamedTuple):
    """`p(x | z, \\theta)`: the points before the bar, those after it, and its parameters."""

    head: Syntax
    first: tuple[Syntax, ...]
    given: tuple[Syntax, ...]
    parameters: tuple[Syntax, ...]
    written: Syntax

    @property
    def points(self) -> tuple[Syntax, ...]:
        return (*self.first, *self.given)


def density_of(head: Syntax, argument: Syntax) -> Density | None:
    brackets = scripts(argument)[0]
    if brackets.kind != "bracket" or brackets.text[:2] != "()" or not name_of(head) or "‖" in brackets.text:
        return None
    if not brackets.parts or not all(name_of(each)[:1].islower() for each in brackets.parts):
        return None
    cut = (brackets.text[1:].replace(";", "|") + "|").index("|")
    parameters = tuple(each for each in brackets.parts[cut:] if name_of(each).startswith(("theta", "phi")))
    given = tuple(each for each in brackets.parts[cut:] if each not in parameters)
    return Density(head, brackets.parts[:cut], given, parameters, run_of([head, brackets]))


def is_distance(head: Syntax) -> bool:
    return name_of(head) in _DISTANCES


def _letter(letter: str, beside: Syntax, taken: set[str]) -> Syntax:
    plain, primes = Syntax("symbol", (), "\\" * (len(letter) > 1) + letter, beside.place), ""
    while letter + primes in taken:
        primes += "'"
    taken.add(letter + primes)
    return Syntax("script", (plain, NOTHING, NOTHING), primes, beside.place) if primes else plain


def _applied(head: Syntax, first: Sequence[Syntax], given: Sequence[Syntax] = ()) -> list[Syntax]:
    separators = "," * (len(first) - 1) + ("|" + "," * (len(given) - 1)) * bool(given)
    return [head, Syntax("bracket", (*first, *given), "()" + separators, head.place)]


def _listed(first: Sequence[Syntax], given: Sequence[Syntax]) -> Syntax:
    return Syntax("bracket", (*first, *given), "  " + _applied(first[0], first, given)[1].text[2:], first[0].place)


def _sum(points: Sequence[Syntax], body: Sequence[Syntax]) -> Syntax:
    place = points[0].place
    heads = [Syntax("script", (Syntax("symbol", (), "\\sum", place), each, NOTHING), "", place) for each in points]
    return run_of([*heads, *body])


class _Spelling:
    """Writes each law of one operator at the same points. `letters` are those that a name is seen with elsewhere."""

    def __init__(self, brackets: Syntax, letters: Mapping[str, tuple[str, ...]]) -> None:
        self.beside, self.letters, self.taken = brackets, letters, mentions(brackets)
        self.points: list[Syntax] = []
        self.given: dict[str, Syntax] = {}  # the value of each variable that is averaged over

    def _at(self, start: int, letters: Sequence[str]) -> list[Syntax] | None:
        if not letters or not all(map(str.isalpha, letters)):
            return None
        self.points += [_letter(each, self.beside, self.taken) for each in letters[len(self.points) - start :]]
        return self.points[start : start + len(letters)]

    def law(self, written: Syntax) -> list[Syntax] | None:
        """Its mass at the points: of `p`, `P_X P_Y`, `P_{Y|X=x}` or `W(\\cdot|x)`."""
        pieces = [each for each in factors(written.bare) if not is_symbol(each, "\\times", "\\otimes")]
        found, count, known = list[Syntax](), 0, len(self.points)
        while pieces:
            head = pieces.pop(0)
            dotted = pieces.pop(0) if pieces and pieces[0].kind == "bracket" else None
            letters, head, given = self._parts(head, dotted)
            if (points := self._at(count, letters)) is None:
                return None
            found, count = found + _applied(head, points, given), count + len(points)
        return found if found and known in (0, count) else None

    def _parts(self, head: Syntax, dotted: Syntax | None) -> tuple[Sequence[str], Syntax, Sequence[Syntax]]:
        base, below, above = scripts(head)
        if dotted is not None:
            is_kernel = dotted.text.rstrip(",") == "()|" and is_symbol(dotted.parts[0], *_DOTS)
            return self.letters.get(name_of(head), ())[:1] if is_kernel else (), head, dotted.parts[1:]
        first, given = _parted(below) or ([], [])
        if not first or not all(map(is_variable, first)) or name_of(base) not in ("P", "p", "Q", "q"):
            return self.letters.get(name_of(head), ()), head, ()
        names = [each.parts[0] if each.text == "eq" else each for each in given]
        values = [each.parts[1] if each.text == "eq" else self.given.get(name_of(each), NOTHING) for each in given]
        if NOTHING in values:
            return (), head, ()
        head = Syntax("script", (base, _listed(first, names), above), head.text, head.place) if given else head
        return [name_of(each)[0].lower() for each in first], head, values

    def weights(self, written: Syntax) -> list[Syntax] | None:
        """The `P_X` of a conditional divergence."""
        first, given = _parted(scripts(written)[1]) or ([], [])
        if not first or given or not all(map(is_variable, first)):
            return None
        self.given = {name_of(each): _letter(name_of(each)[0].lower(), written, self.taken) for each in first}
        return _applied(written, list(self.given.values()))


def _weighted_logarithm(top: list[Syntax], bottom: list[Syntax] | None) -> list[Syntax]:
    place = top[0].place
    inside = run_of(top) if bottom is None else Syntax("frac", (run_of(top), run_of(bottom)), "", place)
    return [*top, Syntax("word", (), "ln", place), bracket(inside)]


def compares_laws(head: Syntax, brackets: Syntax) -> bool:
    return name_of(head) in (*_DIVERGENCES, *_DISTANCES) and ("‖" in brackets.text or name_of(head) != "D")


def as_sum(head: Syntax, brackets: Syntax, letters: Mapping[str, tuple[str, ...]]) -> tuple[str, Syntax] | None:
    """The built-in that it is, and its sum in nats: `D(p \\| q)`, `TV(p, q)`, `H(p)` and `H(X | Y = y)`."""
    key, parts, separators, place = name_of(head), brackets.parts, brackets.text[2:], head.place
    if key not in (*_DIVERGENCES, *_DISTANCES, "H") or brackets.kind != "bracket" or not parts:
        return None
    spelling = _Spelling(brackets, letters)
    if key == "H":
        is_given = separators.rstrip(",") == "|" and all(each.text == "eq" for each in parts[1:])
        below = _listed(parts[:1], parts[1:])
        of_variable = Syntax("script", (Syntax("symbol", (), "P", place), below, NOTHING), "", place)
        law = spelling.law(of_variable if is_given else parts[0]) if is_given or not separators else None
        total = _sum(spelling.points, _weighted_logarithm(law, None)) if law else None
        return None if total is None else ("H", Syntax("sum", (total,), "-", place))
    if separators not in ("‖", "‖|") and (separators != "," or key == "D"):
        return None
    weights = spelling.weights(parts[2]) if parts[2:] else []
    top, bottom = spelling.law(parts[0]), spelling.law(parts[1])
    if weights is None or top is None or bottom is None or (weights and key in _DISTANCES):
        return None
    if key in _DISTANCES:
        gap = bracket(Syntax("sum", (run_of(top), run_of(bottom)), "+-", place), ends="||")
        return "TV", Syntax("frac", (_sum(spelling.points, [gap]), Syntax("num", (), "2", place)), "", place)
    total = _sum(spelling.points, _weighted_logarithm(top, bottom))
    return "KL", _sum(list(spelling.given.values()), [*weights, *total.parts]) if weights else total


def as_sum_of_entries(head: Syntax, brackets: Syntax, sizes: Mapping[str, Syntax]) -> tuple[str, Syntax] | None:
    """Likewise for probability vectors, which `sizes` has by name."""
    key, laws, place = name_of(head), brackets.parts, head.place
    lengths = {sizes.get(name_of(each)) for each in laws}
    is_known = (key == "H" and len(laws) == 1) or (compares_laws(head, brackets) and brackets.text[2:] in ("‖", ","))
    if not is_known or len(lengths) != 1 or (last := lengths.pop()) is None:
        return None
    index = _letter("i", head, mentions(brackets, last))
    first, *others = ([Syntax("script", (each, index, NOTHING), "", place)] for each in laws)
    start = Syntax("compare", (index, Syntax("num", (), "1", place)), "eq", place)
    over = Syntax("script", (Syntax("symbol", (), "\\sum", place), start, last), "", place)
    if key in _DISTANCES:
        gap = bracket(Syntax("sum", (*first, *others[0]), "+-", place), ends="||")
        return "TV", Syntax("frac", (run_of([over, gap]), Syntax("num", (), "2", place)), "", place)
    total = run_of([over, *_weighted_logarithm(first, others[0] if others else None)])
    return ("KL", total) if others else ("H", Syntax("sum", (total,), "-", place))


def leading_quantifier(brackets: Syntax) -> Syntax | None:
    part = brackets
    while part.parts and part.kind in ("bracket", "colon", "compare", "run"):
        part = part.parts[0]
    return part if is_symbol(part, "\\exists", "\\forall") else None


def quantifier_of(brackets: Syntax) -> tuple[bool, Syntax, Syntax, tuple[Syntax, ...]] | None:
    """Of an event: whether it says "for some", the scripts of its range, and what is to happen there."""
    if brackets.kind != "bracket" or not brackets.parts or brackets.text[2:].strip(","):
        return None
    first, rest = brackets.parts[0], brackets.parts[1:]
    head, *body = factors(first)
    if is_symbol(scripts(head)[0], "\\bigcup", "\\bigcap") and body and not rest:
        is_whole = not any(is_symbol(each, "\\cup", "\\cap", "\\setminus") for each in body)
        return (is_symbol(scripts(head)[0], "\\bigcup"), *scripts(head)[1:], (run_of(body),)) if is_whole else None
    if first.kind == "colon":
        first, rest = first.parts[0], (first.parts[1], *rest)
    sign, *member = factors(first.parts[0]) if first.kind == "compare" else (NOTHING,)
    if len(member) != 1 or not is_symbol(sign, "\\exists", "\\forall") or not rest:
        return None
    if any(is_symbol(part, "\\exists", "\\forall") for each in rest for part in each.walk()):
        return None
    if rest[1:] and sign.text == "\\forall":  # the first may be a condition
        return None
    return (
        sign.text == "\\exists",
        Syntax("compare", (*member, *first.parts[1:]), first.text, first.place),
        NOTHING,
        rest,
    )


def quantifiers_of_events(formula: Syntax) -> set[int]:
    """The ids of the quantifiers that open the event of a probability."""
    calls = (pair for part in formula.walk() if part.kind == "run" for pair in pairwise(part.parts))
    events = (brackets for head, brackets in calls if name_of(scripts(head)[0]) in PROBABILITIES)
    return {id(sign) for each in events if (sign := leading_quantifier(each))}


def is_own_operator(target: Syntax, body: Syntax) -> bool:
    """Whether a definition gives `F(X; Y)` a meaning. One of plain `H`, `I` or `D` only recalls the usual."""
    head, *rest = factors(target)
    if variation_of(target) is not None:
        return target.parts[1].text != "1"
    is_call = len(rest) == 1 and rest[0].kind == "bracket" and any(map(is_variable, rest[0].walk()))
    is_usual = name_of(head) in ("", "H", "I", *_DIVERGENCES, *PROBABILITIES) or name_of(scripts(head)[0]) in (
        "E",
        "E_bb",
    )
    return is_call and not is_usual and name_of(head) not in mentions(body)


def recalls_measure(target: Syntax, body: Syntax) -> bool:
    """`I(X; Y) := H(Y) - H(Y | X)`, or the conditional divergence as the average of divergences."""
    spelt = tuple(unparse(each).replace(" ", "").replace("\\mid", "|") for each in (target, body))
    if found := re.fullmatch(r"I\((\w);(\w)\)", spelt[0]):
        return spelt[1] in (f"H({a})-H({a}|{b})" for a, b in (found.groups(), found.groups()[::-1]))
    if found := re.fullmatch(r"D\(P_\{(\w)\|(\w)\}\\\|(Q_\1)\|P_\2\)", spelt[0]):
        output, source, other = found.groups()
        point = source.lower()
        head, *terms = factors(body)
        average = unparse(run_of(terms or [head])).replace(" ", "").replace("\\,", "")
        is_summed = is_symbol(scripts(head)[0], "\\sum")
        return is_summed and average == f"P_{source}({point})D(P_{{{output}|{source}={point}}}\\|{other})"
    return False


class Subset(NamedTuple):
    member: Syntax
    whole: Syntax
    conditions: tuple[Syntax, ...]


def subset_of(written: Syntax) -> Subset | None:
    """`\\{x \\in S : p(x) > q(x)\\}`."""
    if written.kind != "bracket" or written.text.rstrip(",") not in ("{}", "{}|") or not written.parts:
        return None
    first, *rest = written.parts
    if (first.kind == "colon") == ("|" in written.text):
        return None
    first, *rest = (*first.parts, *rest) if first.kind == "colon" else (first, *rest)
    is_ranged = first.text == "in" and first.parts[0].kind == "symbol" and bool(name_of(first.parts[0]))
    if not is_ranged or any(each.kind != "compare" for each in rest):
        return None
    is_listed = bool(name_of(first.parts[1])) or first.parts[1].text == "[]"
    return Subset(first.parts[0], first.parts[1], tuple(rest)) if is_listed else None


def any_subset(part: Syntax, whole: Syntax) -> dict[str, Subset]:
    """A subset of which nothing is known is where some function is positive."""
    point, place = Syntax("symbol", (), "x", part.place), part.place
    test = Syntax("call", (Syntax("name", (), f"in_{name_of(part)}", place), point), "", place)
    inside = Syntax("compare", (test, Syntax("num", (), "0", place)), "gt", place)
    return {name_of(part): Subset(point, whole, (inside,))}


def without_complement(where: Syntax) -> Syntax:
    """The `A` of `A^c`; anything else as it is."""
    base, below, above = scripts(where)
    return base if is_symbol(above, "c", "\\complement") and below is NOTHING else where


def variation_of(written: Syntax) -> Syntax | None:
    """`\\|P - Q\\|_{TV}` or `\\|P - Q\\|_1`, as the arguments `(P, Q)`."""
    base, below, _ = scripts(written)
    is_marked = (
        base.text == "‖‖"
        and below.kind != "nothing"
        and (below.text == "1" or unparse(below).upper().rstrip("}").endswith("TV"))
    )
    return bracket(*base.parts[0].parts) if is_marked and base.parts[0].text == "+-" else None


def is_largest_gap(body: Syntax) -> bool:
    """`\\sup_A |P(A) - Q(A)|`, with no factor."""
    head, *rest = factors(body)
    if not is_symbol(scripts(head)[0], "\\sup", "\\max") or len(rest) != 1 or rest[0].text != "||":
        return False
    event, gap = scripts(head)[1], rest[0].parts[0]
    event = event.parts[0] if event.text in ("\\subset", "\\subseteq") else event
    return gap.text == "+-" and is_variable(event) and all(factors(each)[1:] == (bracket(event),) for each in gap.parts)
