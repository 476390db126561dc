"""What is said of the elements of a set: "for all", "there is", a least point, and a uniform law."""

from __future__ import annotations

from itertools import pairwise

from .....language import notation
from .....language.binding import bind
from .....language.operators import sets
from .....language.sorts import INTEGER
from .....language.terms import OMEGA, ONE, Term, conjunction, node, variable
from ....declarations import RANDOM
from ....syntax import Syntax, bracket, call, compare
from ...syntax.formulas import NOTHING, unparse
from ...syntax.masses import PROBABILITIES, leading_quantifier, letter_of, quantifier_of, use_of
from ...syntax.names import bound_in, factors, is_symbol, mentions, name_of, run_of, scripts, without
from ..arrays.sketches import pending
from ..builder import LatexBuilder
from ..densities.terms import of_densities
from ..unknowns import shown
from .terms import alphabet_of, at_element, named_set, of_masses


def _each(index: Term, claim: Term, elements: Term) -> Term:
    if sets.is_any_set(elements):
        return node("forall", bind(index, claim))
    return node("forall", bind(index, notation.implies(node("le", ONE, index) & (index <= sets.size(elements)), claim)))


def _of_its_masses(builder: LatexBuilder, written: Syntax, claim: Syntax) -> Term | None:
    """The alphabet that "`p(x) > 0` for all x" is about."""
    for pair in (pair for part in claim.walk() for pair in pairwise(factors(part))):
        use = use_of(*pair)
        for slot, point in zip(builder.reading.alphabets.slots(use), use.points, strict=False) if use else ():
            if name_of(point) == name_of(written):
                return alphabet_of(builder, slot)
    return None


def for_all(builder: LatexBuilder, syntax: Syntax) -> Term | None:
    """`forall(x, x in S, claim)`, perhaps inside others, as a statement about each element."""
    names, tests, claim = list[Syntax](), list[Syntax](), syntax
    while claim.callee == "forall" and len(claim.arguments) > 1 and name_of(claim.arguments[0]):
        names, tests, claim = [*names, claim.arguments[0]], [*tests, *claim.arguments[1:-1]], claim.arguments[-1]
    for written in names[:1]:
        own = [each for each in tests if each.text == "in" and name_of(each.parts[0]) == name_of(written)]
        elements = (
            named_set(builder, own[0].parts[1], any_size=True) if own else _of_its_masses(builder, written, claim)
        )
        if elements is None:
            return None
        rest = [each for each in tests if each not in own[:1]]
        for other in reversed(names[1:]):
            claim, rest = call("forall", claim.place, other, *rest, claim), []
        index, inner = at_element(builder, written, elements)
        body = inner.term(claim)
        return _each(index, notation.implies(conjunction(inner.terms(rest)), body) if rest else body, elements)
    return None


def best_point(builder: LatexBuilder, written: Syntax, where: Syntax) -> Term | None:
    """`x \\in \\arg\\min_{y \\in S} f(y)`: it lies in S, and no element does better."""
    head, *body = factors(where)
    word, below, _ = scripts(head)
    if word.text not in ("argmin", "argmax") or below.text != "in" or not body or not name_of(below.parts[0]):
        return None
    if (elements := named_set(builder, below.parts[1], any_size=True)) is None:
        return None
    index, inner = at_element(builder, below.parts[0], elements)
    point, general, chosen = (
        builder.quietly(written),
        inner.number(run_of(body)),
        builder.binding_whole(below.parts[:1])[1],
    )
    chosen.scope.names[builder.key(below.parts[0])] = point
    is_random = OMEGA in general.free
    if is_random and builder.is_undeclared(written):
        builder.guess(written, RANDOM)
    if (OMEGA in point.free) != is_random or index not in general.free:  # it may depend on chance without saying so
        builder.reading.guessed[elements] = f"`{unparse(written)}` as any point of its set"
        return sets.member(point, elements)
    best = node("le" if word.text == "argmin" else "ge", chosen.number(run_of(body)), general)
    return sets.member(point, elements) & _each(index, best, elements)


def uniform_law(builder: LatexBuilder, syntax: Syntax) -> Term:
    value, where = syntax.arguments
    if where.text == "[]":  # a set of which only the size is kept
        elements = sets.finite_set(f"values_of_{name_of(value)}_", latex="\\mathrm{range}")
        sized = [notation.equal(sets.size(elements), builder.number(where.parts[0]))]
    elif name_of(where) in builder.reading.alphabets.said and (named := named_set(builder, where)) is not None:
        elements, sized = named, []
    else:
        raise where.error("the text does not call this set finite")
    index, random = (
        builder.joint_variable([Syntax("symbol", (), "x", where.place)], INTEGER, elements),
        builder.term(value),
    )
    chance = notation.equal(notation.Pr(notation.equal(random, elements(index))), 1 / sets.size(elements))
    return conjunction([sets.member(random, elements), _each(index, chance, elements), *sized])


def on_simplex(builder: LatexBuilder, syntax: Syntax) -> Term:
    """`on_simplex(p, m, 1)`: the entries of `p` add up to 1, and with a last 1 none is zero."""
    stem, size, is_positive = syntax.arguments
    index = Syntax("symbol", (), "\\iota", stem.place)
    entries = builder.function_of(index, INTEGER, Syntax("script", (stem, index, NOTHING), "", stem.place))
    count, i = builder.number(size), variable("i", INTEGER)
    positive, signs = (notation.forall(i, node(op, entries(i), 0), where=[i >= 1, i <= count]) for op in ("gt", "ge"))
    if is_positive.text == "0" and entries(i).op == "app":
        builder.reading.supports[entries(i).args[0].name] = positive
    total = notation.equal(node("sum", entries, ONE, count), ONE)
    return conjunction([count >= 1, signs if is_positive.text == "0" else positive, total])


def _is_finite_range(builder: LatexBuilder, below: Syntax, above: Syntax) -> bool:
    table = builder.reading.alphabets
    if below.kind != "compare" or any(is_symbol(part, "\\infty") for each in (below, above) for part in each.walk()):
        return False
    if below.text == "in":
        where = below.parts[1]
        is_counted = where.text[:2] == "{}" and len(where.parts) > 2 and is_symbol(where.parts[-2], "\\dots")
        return where.text == "[]" or is_counted or name_of(where) in table.said | table.summed
    if below.text == "eq":
        return above is not NOTHING
    letter = letter_of(below.parts[len(below.parts) > 2])
    return below.text in ("le", "le le") and letter in (*"ijk", *table.indices, *builder.reading.ranges.last)


def _counted(builder: LatexBuilder, brackets: Syntax) -> Syntax | None:
    """The event `\\exists h \\in H: ...` or `\\bigcup_i A_i`, as a count of the elements for which it happens."""
    if (found := quantifier_of(brackets)) is None:
        return None
    is_some, below, above, tests = found
    if not tests or not _is_finite_range(builder, below, above):
        return None
    place, test = brackets.place, Syntax("and", tests, "", brackets.place) if tests[1:] else tests[0]
    head = Syntax("script", (Syntax("symbol", (), "\\sum", place), below, above), "", place)
    happens = bracket(test if is_some else Syntax("not", (test,), "", place), ends="{}")
    count = run_of([head, Syntax("symbol", (), "\\mathbb{1}", place), happens])
    one, zero = (Syntax("num", (), text, place) for text in "10")
    return bracket(compare(one, "le", count) if is_some else compare(count, "le", zero), ends="[]")


def _as_defined(builder: LatexBuilder, head: Syntax, brackets: Syntax) -> Term | None:
    """The text's own meaning of `I_\\alpha(X; Y)`, where it is written just as in the definition."""
    meanings = builder.reading.alphabets.meanings
    body = meanings.get((head, brackets)) if meanings else None
    if (
        body is None
        or builder.meaning(head) is not None
        or not builder.scope.bound.isdisjoint(mentions(body) - bound_in(body))
    ):
        return None
    text = unparse(run_of([head, brackets]))
    builder.spend()
    return shown(text, builder.number(body), [], text)


def _is_redefined(builder: LatexBuilder, head: Syntax, brackets: Syntax) -> bool:
    """Whether it is another use of a built-in's notation that the text has defined for itself."""

    def shape(head: Syntax, brackets: Syntax) -> tuple[str, bool, str]:
        return name_of(scripts(head)[0]), scripts(head)[1] is NOTHING, brackets.text

    defined = (shape(*target) for target in builder.reading.alphabets.meanings if target[1:])
    return shape(head, brackets)[0] in ("H", "I", "D", "L_cal") and shape(head, brackets) in defined


def of_chance(builder: LatexBuilder, parts: list[Syntax]) -> Term | None:
    """Takes a mass, or the probability of a quantified event, off the front."""
    head, argument = parts[:2]
    if scripts(argument)[0].kind != "bracket" or builder.reading.is_strict:
        return None
    table, (stem, below, above) = builder.reading.alphabets, scripts(head)
    below = scripts(argument)[1] if head is stem else below
    if name_of(stem) in table.queries and name_of(below) in tuple("ij") and above is NOTHING:
        del parts[:2]
        lower = without(argument, below=True) if head is stem else argument
        whole = builder.term(run_of([stem, scripts(argument)[0]]))
        return builder.raised(pending(builder, "entry", whole, builder.number(below)), lower)
    if (built := _as_defined(builder, head, scripts(argument)[0])) is not None:
        del parts[:2]
        return builder.raised(built, argument)
    if table.densities is not None and (built := of_densities(builder, table.densities, parts)) is not None:
        return built
    if _is_redefined(builder, head, scripts(argument)[0]):
        del parts[:2]
        return builder.opaque(run_of([head, argument]))
    if name_of(scripts(head)[0]) in PROBABILITIES and builder.meaning(head) is None:
        if (event := _counted(builder, argument)) is not None:
            parts[1] = event
        elif leading_quantifier(scripts(argument)[0]):
            del parts[:2]
            return builder.opaque(run_of([head, argument]))
    return of_masses(builder, parts) if builder.reading.alphabets.of or builder.reading.alphabets.vectors else None
