"""What words such as "orthogonal" or "a contraction" say, once it is known what kind of thing they are said of."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

from ....syntax import Syntax, call, compare, name
from ...prose.arrays import MODULI, OF_MAPS, STRUCTURES, is_whole_space
from ...prose.subjects import for_integers
from ...prose.vocabulary import PARAMETER_LETTERS
from ...syntax.formulas import NOTHING
from ...syntax.hypotheses import Entry
from ...syntax.names import factors, is_mark, mentions, name_of, run_of, scripts
from ...syntax.signs import ARRAYS, FUNCTION_LETTERS, MATRIX, VECTOR, of_members, shows_arrays
from ...syntax.spelling import spelt
from ..scopes import Context

_COLUMNS, _ROWS = r"A^\top A = \mathrm{Id}", r"A A^\top = \mathrm{Id}"
_EQUATIONS = {
    "orthogonal": (_COLUMNS, _ROWS),
    "orthonormal columns": (_COLUMNS,),
    "orthonormal rows": (_ROWS,),
    "idempotent": ("A A = A",),
    "projector": (r"A^\top = A", "A A = A"),
    "skew": (r"A^\top = -A",),
}
_GRAMS = {"column rank": r"A^\top A", "row rank": r"A A^\top"}
_TANGENT = r"F(y) %s F(x) + \langle \nabla F(x), y - x \rangle + \frac{c}{2} \|y - x\|_N^2"
_OF_PAIRS = {
    "contraction": r"\|F(x) - F(y)\|_N \le c \|x - y\|_N",
    "monotone": r"\langle F(x) - F(y), x - y \rangle \ge c \|x - y\|_2^2",
    "strongly convex in": _TANGENT % r"\ge",
    "smooth in": _TANGENT % r"\le",
}
_MAPS = frozenset(("operator", "map", "mapping", "contraction", "-contraction", "-contractive"))
_NONLINEAR = frozenset(
    ("bellman", "contraction", "-contraction", "nonlinear", "nonexpansive", "proximal", "compression")
)


def _stated(context: Context, *callees: str) -> list[Syntax]:
    formulas = (fact.entry.formula for fact in context.facts if fact.is_certain and not fact.entry.target)
    return [each for each in formulas if each.callee in callees]


def _sizes(matrix: Syntax, context: Context) -> tuple[Syntax, ...] | None:
    """None unless it is declared as a matrix."""
    declared = [
        each.arguments[1:] for each in _stated(context, MATRIX) if name_of(each.arguments[0]) == name_of(matrix)
    ]
    return max(declared, key=lambda sizes: NOTHING not in sizes) if declared and name_of(matrix) else None


def _values_of(function: Syntax, context: Context) -> Syntax:
    """The sort of its values, if it is declared as a function of a vector."""
    declared = (fact.entry.formula for fact in context.facts if fact.is_certain and fact.entry.formula.kind == "colon")
    sorts = [each.parts[1].parts for each in declared if name_of(each.parts[0]) == name_of(function)]
    return sorts[-1][1] if sorts and len(sorts[-1]) == 2 and sorts[-1][0].callee == VECTOR else NOTHING


def _all(*claims: Syntax) -> Syntax:
    return Syntax("and", claims, "", claims[0].place) if claims[1:] else claims[0]


def _each(index: str, last: Syntax, claim: Syntax) -> Syntax:
    written = spelt(index, claim.place)
    return for_integers(written, [spelt(rf"1 \le {index} \le n", claim.place, n=last)], claim)


def _of_matrix(kind: str, matrix: Syntax, context: Context) -> Syntax | None:
    place, sizes = matrix.place, _sizes(matrix, context)
    if sizes is None and kind != "projector" and name_of(matrix)[:1].isupper() and "_cal" not in name_of(matrix):
        context.leave_unread(mentions(matrix), place)  # it may be square, or only have orthonormal columns
        kind, sizes = kind.replace("orthogonal", "orthonormal columns"), (NOTHING, NOTHING)
    if sizes is None or (kind in ("orthogonal", "full rank") and sizes[0] != sizes[1]):
        return None
    if kind in _EQUATIONS:
        return _all(*(spelt(each, place, A=matrix) for each in _EQUATIONS[kind]))
    if kind in _GRAMS:
        return call("invertible", place, spelt(_GRAMS[kind], place, A=matrix))
    if NOTHING in sizes:
        return None
    if kind == "full rank":
        return call("invertible", place, matrix)
    (rows, columns), entry = (
        sizes,
        call("entry_at", place, matrix, *(spelt(each, place) for each in (r"\iota", r"\kappa"))),
    )
    turned = replace(entry, parts=(*entry.parts[:2], *entry.parts[:1:-1]))
    claims = [_each(r"\iota", rows, _each(r"\kappa", columns, spelt(r"a \ge 0", place, a=entry)))]
    for lines, count, length, term in (("row", rows, columns, entry), ("column", columns, rows, turned)):
        total = spelt(r"\sum_{\kappa=1}^n a = 1", place, a=term, n=length)
        claims += [_each(r"\iota", count, total)] * kind.startswith((lines, "doubly"))
    return _all(*claims)


def _in_norm(part: Syntax) -> Syntax:
    """Without the subscripts that were left empty."""
    if part.kind == "script" and part.parts[1].kind == "nothing" and part.parts[2] is NOTHING and not part.text:
        return _in_norm(part.parts[0])
    return replace(part, parts=tuple(map(_in_norm, part.parts))) if part.parts else part


def _of_map(
    kind: str, function: Syntax, modulus: Syntax, norm: Syntax, where: Syntax, context: Context
) -> Syntax | None:
    place, values = function.place, _values_of(function, context)
    domains = [each for each in (where, context.name(name_of(function)).domain or NOTHING) if each is not NOTHING]
    within = [each for each in dict.fromkeys(domains) if not is_whole_space(each)]
    sets = {name_of(each.arguments[0]) for each in _stated(context, "convex_set")}
    if any(name_of(each) not in sets for each in within) or (kind == "monotone" and values.callee != VECTOR):
        return None
    if _sizes(function, context) is not None or (
        kind == "contraction" and any(of_members(d) != VECTOR for d in domains)
    ):
        return None
    x, y = name("ξ", place), name("ζ", place)
    claim = _in_norm(spelt(_OF_PAIRS[kind], place, F=function, x=x, y=y, c=modulus, N=norm))
    tests = [compare(point, "in", name(name_of(each), place)) for each in within for point in (x, y)]
    tests += [call("finite", place, spelt(r"\nabla F(x)", place, F=function, x=x))] * kind.endswith(" in")
    return call("forall", place, x, call("forall", place, y, *tests, claim))


def _spectrum(matrix: Syntax, first: Syntax, last: Syntax, order: Syntax, context: Context) -> Syntax | None:
    """The extreme ones are the largest and the least. They add up to the trace, as the list is the whole spectrum."""
    stem, count, place, sizes = scripts(last)[0], scripts(last)[1], matrix.place, _sizes(matrix, context)
    declared = sizes or [size for each in _stated(context, MATRIX) for size in each.arguments[1:]]
    if name_of(count) not in map(name_of, declared):
        return None
    high, low = (first, last) if order.text == "ge" else (last, first)
    values = {"A": matrix, "a": stem, "n": count, "h": high, "l": low}
    latex = (r"h = \mathrm{eigmax}(A)", r"l = \mathrm{eigmin}(A)", r"\sum_{\iota=1}^n a_\iota = \mathrm{tr}(A)")
    between = spelt(r"l \le a_\iota \le h", place, **values)
    ordered = spelt(rf"a_\iota \{order.text} a_{{\iota+1}}", place, **values)
    steps = _each(r"\iota", spelt("n - 1", place, n=count), ordered)
    return _all(*(spelt(each, place, **values) for each in latex), _each(r"\iota", count, between), steps)


def defined_by(entry: Entry) -> set[str]:
    """The eigenvalues that it lists. Like a definition, it says nothing of the matrix."""
    is_spectrum = entry.formula.kind == "and" and "eigmax" in entry.names
    return {name_of(scripts(entry.formula.parts[0].parts[0])[0])} if is_spectrum else set()


def _fixed(point: Syntax, function: Syntax, context: Context) -> Syntax | None:
    if function is NOTHING:  # "its fixed point"
        maps = [key for key, each in context.names.items() if not _MAPS.isdisjoint(each.words)]
        function = name(maps[0], point.place) if len(maps) == 1 else NOTHING
    return spelt("F(x) = x", point.place, F=function, x=point) if name_of(function) else None


def _below(function: Syntax, bound: Syntax, context: Context) -> Syntax | None:
    domain, point = context.name(name_of(function)).domain, name("ξ", function.place)
    claim = spelt(r"c \le F(x)", point.place, F=function, x=point, c=bound)
    is_shaped = any(name_of(each.arguments[0]) == name_of(function) for each in _stated(context, *MODULI))
    is_everywhere = is_whole_space(domain) if domain else is_shaped and not _stated(context, "convex_set")
    return call("forall", point.place, point, claim) if is_everywhere else None


def _renamed(part: Syntax, key: str, new: Syntax) -> Syntax | None:
    """With `new` for the bare name. `x_t` is another point, and None comes of `x_i`, which may be an entry."""
    if name_of(part) == key:
        return new
    if part.kind == "script" and name_of(part.parts[0]) == key:
        _, below, above = part.parts
        if not mentions(below).isdisjoint("ijl") or below.text in tuple("123456789"):
            return None
        if below is not NOTHING or part.text or is_mark(above) or not mentions(above).isdisjoint("knt"):
            return part
    parts = [_renamed(each, key, new) for each in part.parts]
    return None if None in parts else replace(part, parts=tuple(filter(None, parts))) if parts else part


def _proximal(point: Syntax, below: Syntax, start: Syntax) -> Syntax | None:
    """`u = \\mathrm{prox}_{\\eta h}(x)`."""
    *scale, function = factors(below)
    is_function = FUNCTION_LETTERS.fullmatch(name_of(function)) or name_of(function) in ("r", "R")
    if not is_function or point.kind not in ("symbol", "script") or not all(map(name_of, scale)):
        return None
    bound, place = name("ξ", point.place), point.place
    latex = "c \\cdot " * bool(scale) + r"F(x) + \frac{1}{2} \|x - y\|_2^2"
    objective = spelt(latex, place, c=run_of(scale or [function]), F=function, x=bound, y=start)
    return call("minimiser", place, point, Syntax("arrow", (bound, objective), "", place))


def _least_point(statement: Syntax, context: Context) -> Syntax | None:
    """`x_{t+1} = \\arg\\min_{x \\in K} ...` over a convex set, or over all vectors."""
    point, value = statement.parts
    terms, signs = (value.parts, value.text) if value.kind == "sum" else ((value,), "+")
    (head, *body), place = factors(terms[0]), statement.place
    word, below, _ = scripts(head)
    if word.text == "prox" and not terms[1:] and signs == "+" and len(body) == 1 and body[0].text == "()":
        return _proximal(point, below, body[0].bare) if statement.text != "in" else None
    variable, where = below.parts if below.text == "in" else (below, NOTHING)
    if word.text not in ("argmin", "argmax") or not (body and name_of(variable)) or signs[0] != "+":
        return None
    sets = {name_of(each.arguments[0]) for each in _stated(context, "convex_set")}
    objective = Syntax("sum", (run_of(body), *terms[1:]), signs, place) if terms[1:] else run_of(body)
    is_free = where is NOTHING and not sets and shows_arrays(objective) and name_of(variable) not in tuple("aijkh")
    if not (is_free or name_of(where) in sets or (is_whole_space(where) and of_members(where) == VECTOR)):
        return None
    bound = name("ξ", place)
    renamed = _renamed(objective, name_of(variable), bound)
    if renamed is None or renamed == objective or point.kind not in ("symbol", "script"):
        return None
    renamed = (
        Syntax("sum", (Syntax("bracket", (renamed,), "()", place),), "-", place) if "max" in word.text else renamed
    )
    within = [name(name_of(where), place)] * (name_of(where) in sets)
    return call("minimiser", place, point, Syntax("arrow", (bound, renamed), "", place), *within)


def is_worded(statement: Syntax) -> bool:
    """Whether it only stands for a phrase."""
    return statement.callee in (*STRUCTURES, *OF_MAPS, "spectrum", "fixed point", "bounded below", "eigenvector")


def meaning(statement: Syntax, context: Context) -> Syntax | None:
    """The statement as formulas. None where its words may mean something else."""
    kind, arguments = statement.callee, statement.arguments
    if kind in STRUCTURES:
        return _of_matrix(kind, arguments[0], context)
    if kind in OF_MAPS:
        return _of_map(kind, *arguments[:4], context)  # type: ignore[call-arg, arg-type]
    if kind == "spectrum":
        return _spectrum(*arguments[:4], context)  # type: ignore[call-arg, arg-type]
    if kind == "fixed point":
        return _fixed(arguments[0], arguments[1], context)
    if kind == "eigenvector":
        return spelt(r"A \cdot v = c \cdot v", statement.place, v=arguments[0], A=arguments[1], c=arguments[2])
    if kind == "bounded below":
        return _below(arguments[0], arguments[1], context)
    if kind == "lipschitz" and _values_of(arguments[0], context).callee == VECTOR:
        return _of_map("contraction", arguments[0], arguments[1], Syntax("word", (), "usual"), NOTHING, context)
    if statement.kind != "compare" or len(statement.parts) != 2:
        return statement
    first, second = statement.parts
    if statement.text == "ge" and first.kind != "script" and _values_of(first, context).text == "real":
        return _below(first, second, context)
    return (statement.text in ("in", "eq", ":=") and _least_point(statement, context)) or statement


def maps_in(context: Context) -> frozenset[str]:
    """The names of which `T x` is `T(x)`, and no product with a matrix."""
    found = {"T_cal", *(key for key, each in context.names.items() if not _NONLINEAR.isdisjoint(each.words))}
    declared = (fact.entry.formula for fact in context.facts if fact.entry.formula.kind == "colon")
    found |= {
        name_of(each.parts[0])
        for each in declared
        if each.parts[1].parts[1:] and each.parts[1].parts[1].callee in ARRAYS
    }
    matrices = {name_of(each.arguments[0]) for each in _stated(context, MATRIX)}
    return frozenset(key for key in found - matrices if key[0].isupper() and "linear" not in context.name(key).words)


def ranges_of_parameters(target: Syntax, tests: Sequence[Syntax]) -> list[Syntax]:
    """ "For $\\lambda > 0$ put $V = X^\\top X + \\lambda I$" fixes a parameter along with the name."""
    is_plain = bool(name_of(target)) and all(each.kind == "compare" and "eq" not in each.text for each in tests)
    return [each for each in tests if is_plain and len(mentions(each)) == 1 and mentions(each) <= PARAMETER_LETTERS]
