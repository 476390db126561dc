"""Juxtaposition: products, quotients, and whether a name before a bracket is a factor or a function."""

from __future__ import annotations

from functools import reduce
from itertools import takewhile
from operator import mul

from ....language import notation
from ....language.errors import InputError
from ....language.terms import INFINITY, Term, node
from ...building import Builder, is_callable
from ...scope import Definition
from ...syntax import Syntax, call, name
from ..syntax.ellipses import expand_ellipsis
from ..syntax.formulas import NOTHING, unparse
from ..syntax.indices import parted
from ..syntax.names import (
    factors,
    is_enclosure,
    is_foreign,
    is_mark,
    is_monomial,
    is_symbol,
    mentions,
    name_of,
    not_known,
    run_of,
    scripts,
    without,
)
from ..syntax.signs import ARRAYS, FUNCTION_LETTERS, INFIXES, MAP, MEASURES, SET, VECTOR, by_font, label
from ..syntax.templates import stem_of
from ..syntax.usage import with_increments
from ..tex import symbols
from . import objects
from .arrays import notation as arrays
from .arrays.sketches import pending
from .builder import LatexBuilder
from .calculus import derivative
from .chance.draws import under_law
from .chance.measures import density, is_density, is_measure, mass, of_measure, takes_integrand
from .finite.statements import of_chance
from .operators import operator
from .unknowns import kind_of, marked, operation, shown, slots

_SIGNS = frozenset((*INFIXES, "\\times"))
_OBJECTS = (SET, MAP, *MEASURES)


def product(builder: LatexBuilder, run: Syntax) -> Term:
    if not builder.reading.is_strict and not _SIGNS.isdisjoint([part.text for part in run.parts]):
        crosses = any(is_symbol(part, "\\times") for part in run.parts) and _has_objects(builder, run)
        if objects.signs_in(run, crosses=crosses):
            return objects.joined(builder, run, crosses=crosses)
    written = factors(expand_ellipsis(run))
    if builder.reading.usage.has_increments and "Delta" not in builder.scope.names and not builder.reading.has_arrays:
        written = tuple(with_increments(written))
    parts, signs = list(written), list[int]()
    groups: list[tuple[str, list[Term]]] = [("*", [])]  # each sign, with the factors after it
    while parts:
        terms = groups[-1][1]
        if terms and is_symbol(parts[0], *symbols.TIMES, "/", "\\otimes"):
            signs.append(len(written) - len(parts))
            groups.append((parts.pop(0).text, []))
        elif terms and is_symbol(parts[0], "!") and not any(is_symbol(part, "!") for part in parts[1:2]):
            del parts[0]
            terms[-1] = notation.factorial(terms[-1])
        else:
            terms.append(factor(builder, parts))
    if not groups[-1][1]:
        raise run.error("an operator lacks its right operand")
    if any(term.sort.is_numeric for _, terms in groups for term in terms):
        groups = [(sign, [builder.as_number(run, term) for term in terms]) for sign, terms in groups]
    everything = [term for _, terms in groups for term in terms]
    if builder.reading.kinds_of_terms and sum(kind_of(builder, term) in _OBJECTS for term in everything) > 1:
        if any(sign == "/" for sign, _ in groups):
            raise not_known(run)
        return marked(builder, operation(builder, "then", run, everything, slots(len(everything), " ")), MAP)
    total = reduce(mul, groups[0][1])
    for (sign, terms), at in zip(groups[1:], signs, strict=True):
        if sign == "\\otimes" and total.sort.kind != "law":
            raise not_known(run)
        if sign == "\\cdot" and builder.reading.has_arrays and all(each.sort.is_numeric for each in everything):
            total = pending(builder, "dot", total, reduce(mul, terms))
        elif sign != "/":
            total = reduce(mul, terms, total)
        elif len(terms) > 1 and _divides_by_one_factor(builder, written, at):
            total = reduce(mul, terms[1:], total / terms[0])
        else:
            total = total / reduce(mul, terms)
    return total


def _has_objects(builder: LatexBuilder, run: Syntax) -> bool:
    """Whether `\\times` in it may be a product of sets, measures or vectors."""
    inside = [piece for part in run.parts for piece in factors(part.bare)]
    if all(name_of(part) in tuple("ABEFSUVXYZ") or is_symbol(part, "\\times") for part in run.parts):
        return not builder.reading.is_annotated
    return all(part.kind not in ("num", "frac") for part in run.parts) and any(
        builder.kind(label(part)) or by_font(name_of(scripts(part)[0])) or is_symbol(part, *INFIXES) for part in inside
    )


def _divides_by_one_factor(builder: LatexBuilder, written: tuple[Syntax, ...], slash: int) -> bool:
    """`1/2n` is 1/(2n), and so as a rule is `t/2\\sigma^2`. `1/2 x^2` and `1/n \\log n` are written for both."""
    after = list(takewhile(lambda part: not is_symbol(part, *symbols.TIMES, "/"), written[slash + 1 :]))
    is_coefficient = slash == 1 and written[0].kind == after[0].kind == "num"
    is_certain = len(after) == 2 and after[0].kind == "num" and bool(name_of(after[1]))
    is_usual = is_monomial(after) and (not is_coefficient or (is_certain and written[0].text == "1"))
    text = unparse(run_of(written[: slash + 1 + len(after)]))
    readings = (f"{part} after `/` in `{text}` as the divisor" for part in ("all", "one factor"))
    return bool(builder.choose(text, *readings, usual=0 if is_usual else None, certain=is_certain))


def factor(builder: LatexBuilder, parts: list[Syntax]) -> Term:
    """Takes the next factor, with its arguments, off the front."""
    head, following = parts[0], parts[1] if parts[1:] else None
    base, _, above = scripts(head)
    if builder.reading.has_arrays and (built := arrays.applied(builder, parts)) is not None:
        return built
    if following is None and (head.kind in ("num", "sqrt") or (head.kind == "symbol" and head.text.isalpha())):
        return builder.term(parts.pop())
    if builder.reading.templates and following is not None and (defined := _by_template(builder, parts)) is not None:
        return defined
    if following is not None and (built := of_chance(builder, parts)) is not None:
        return built
    is_declared = is_callable(builder.meaning(head)) or (
        base.kind == "word" and builder.key(base) in builder.scope.names
    )
    is_declared = is_declared or (name_of(base) in builder.reading.own and following is not None and head is base)
    if not is_declared and following is not None and (built := arrays.array_operator(builder, parts)) is not None:
        return built
    if not is_declared and (built := operator(builder, parts)) is not None:
        return built
    if is_symbol(base, "\\nabla"):
        built = arrays.gradient(builder, parts)
        return objects.gradient(builder, parts) if built is None else built
    is_readable = base.kind == "other" or base.text.endswith(("{1}", "{0}", "{1}}"))
    if (is_foreign(base) and not is_readable) or (
        builder.reading.is_strict and not builder.reading.has_arrays and builder.is_transposed(head)
    ):
        raise not_known(head)
    if following is not None and is_symbol(head, "\\Delta") and builder.kind(label(following)) == VECTOR:
        del parts[0]
        return marked(builder, operation(builder, "change", head, [factor(builder, parts)], "\\Delta #1"), VECTOR)
    if (
        following is not None
        and is_symbol(above, "*")
        and name_of(base) in tuple("fgh")
        and by_font(name_of(following)) == SET
    ):
        operands = [objects.value(builder, each) for each in (without(head, above=True), following)]
        del parts[:2]
        return marked(builder, operation(builder, "pullback", head, operands, "{#1}^* #2"), SET)
    if following is not None and is_symbol(scripts(head)[1], "*") and is_measure(builder, scripts(following)[0]):
        operands = [objects.value(builder, each) for each in (without(head, below=True), following)]
        del parts[:2]
        built = marked(builder, operation(builder, "pushforward", head, operands, "{#1}_* #2"), MAP)
        return _with_brackets(builder, head, built, parts)
    if (
        following is not None
        and "num" in (head.kind, above.kind if following.kind == "num" else "")
        and scripts(following)[0].kind == "num"
    ):
        raise following.error("two numbers stand side by side")
    if (
        following is not None
        and head.text.isdecimal()
        and following.kind == "frac"
        and all(part.kind == "num" for part in following.parts)
    ):
        raise following.error("this may be a mixed number")
    if following is not None and is_enclosure(following) and (built := _application(builder, parts)) is not None:
        return built
    if (
        following is not None
        and base.kind == "word"
        and builder.is_undeclared(base)
        and builder.key(base) not in builder.reading.numbers
        and not is_symbol(following, *symbols.TIMES, "/")
    ):
        raise not_known(head)  # an operator, with an operand of unknown extent
    built = builder.term(parts.pop(0))
    if parts and is_enclosure(parts[0]) and built.sort.kind != "law":
        if builder.is_opaque(built) and base.text not in ("‖‖", "||", "⟨⟩,"):
            raise not_known(head)  # it may be a function
        if kind_of(builder, built) in _OBJECTS or _is_function(head, parts[0]):
            return _with_brackets(builder, head, built, parts, at_least=1)
    return built


def _by_template(builder: LatexBuilder, parts: list[Syntax]) -> Term | None:
    """A use of a definition that applies by its text, where the name has no meaning as it stands."""
    head, argument, scope, templates = parts[0], scripts(parts[1])[0], builder.scope, builder.reading.templates
    stem = stem_of(head)
    if stem not in templates or argument.kind != "bracket" or stem in scope.bound:
        return None
    if builder.key(head) in scope.names and not builder.has_index(head):
        return None
    uses = [(each, found) for each in templates[stem] if (found := each.values(head, argument)) is not None]
    if not uses:
        return None
    template, values = min(uses, key=lambda use: scripts(head)[1] not in use[0].parameters[: use[0].subscripts])
    meanings = (scope.names.get(key) for key in template.others)
    behind = {free.name for each in meanings if isinstance(each, Definition) for free in each.template.free}
    behind.update(*(each.others for key in template.others for each in templates.get(key, ())))
    is_varied = builder.is_averaged and not template.fixed <= builder.reading.samples.wholes.keys()
    is_varied |= not template.fixed.isdisjoint(scope.bound)
    if is_varied or not behind.isdisjoint(values) or not template.others.isdisjoint(scope.bound):
        return None
    body, use = builder.number(template.instance(values)), run_of([head, argument])
    if any(free.name[0] == "⟦" for free in body.free):
        return None
    built = body if scope.bound else shown(unparse(use), body, [], unparse(use))
    raised = builder.raised(built, parts[1])
    del parts[:2]
    return raised


def _is_function(head: Syntax, argument: Syntax) -> bool:
    """Whether a bracket is applied to the next one, as in `(f + g)(x)`."""
    inside, names = scripts(argument)[0].parts, mentions(head)
    if inside[0].kind == "arrow" or inside[1:]:
        return True
    is_of_functions = is_enclosure(head) and bool(names) and all(each.split("_")[0] in tuple("fgh") for each in names)
    is_called = any(map(is_enclosure, (part for each in head.walk() for part in factors(each)[1:])))
    return is_of_functions and bool(name_of(inside[0])) and not is_called


def _with_brackets(builder: LatexBuilder, head: Syntax, built: Term, parts: list[Syntax], at_least: int = 0) -> Term:
    """`f(x)(y)`: an unknown application, which covers a product too. A sum in the brackets makes it a product."""
    while parts and is_enclosure(parts[0]) and (at_least > 0 or scripts(parts[0])[0].parts[0].kind != "sum"):
        if kind_of(builder, built) in ARRAYS and at_least <= 0:
            break
        argument, at_least = parts.pop(0), at_least - 1
        built = builder.raised(builder.taking(head, built, scripts(argument)[0]), argument)
    return built


def _application(builder: LatexBuilder, parts: list[Syntax]) -> Term | None:
    """What stands before a bracket, applied to it or multiplied by it. None leaves the two as separate factors."""
    head, argument = parts[:2]
    brackets, meaning = scripts(argument)[0], builder.meaning(head)
    if is_density(builder, head):
        if brackets.text[:2] != "()" or not all(map(_is_point, brackets.parts)):
            return None
        del parts[:2]
        return builder.raised(density(builder, head, brackets), argument)
    if builder.is_derivative(head):
        function = builder.term(head) if builder.point is None else derivative(builder, head)
        if function.sort.kind != "function":
            raise not_known(head)
        del parts[:2]
        return builder.raised(function(*builder.terms(brackets.parts)), argument)
    has_power = head.kind == "script" and not name_of(head)
    stem = without(head, above=True) if has_power else head
    is_outer = builder.is_transposed(argument) and bool(label(head)) and label(head) == label(brackets.bare)  # x (x)^T
    if builder.is_transposed(head) or is_outer:
        return None
    if not name_of(stem):
        is_decorated = (
            head.kind == "script" and is_enclosure(head) and (head.parts[1] is not NOTHING or is_mark(head.parts[2]))
        )
        if (
            not is_decorated
            or brackets.parts[0].kind == "sum"
            or builder.reading.is_strict
            or head.parts[1].text == "+"
        ):
            return None
        del parts[:2]
        return builder.raised(objects.decorated(builder, head, brackets), argument)
    is_integral = takes_integrand(builder, head, None, brackets)
    if not is_callable(meaning) and not is_integral:
        is_weight = (
            len(parts) > 2
            and is_enclosure(parts[2])
            and any(is_symbol(each, *INFIXES) for each in factors(brackets.parts[0]))
        )
        if not brackets.text[2:] and (is_weight or _is_factor(builder, stem, argument)):
            return builder.quietly(parts.pop(0))
        if builder.reading.is_strict and not _is_derived(builder, stem):
            raise head.error(f"`{unparse(head)}` is not a known function: declare it, or write `\\cdot` for a product")
    del parts[:2]
    try:
        value = _of_declared(builder, head, stem, brackets)
    except InputError:
        if builder.reading.is_strict:
            raise
        value = _of_unknown(builder, head, stem, brackets, is_integral=is_integral)
    value = builder.raised(value, argument)
    return value if is_callable(meaning) or argument is not brackets else _with_brackets(builder, head, value, parts)


def _is_point(written: Syntax) -> bool:
    return bool(name_of(factors(written)[0])) and (len(factors(written)) == 1 or is_enclosure(factors(written)[1]))


def _is_derived(builder: LatexBuilder, head: Syntax) -> bool:
    """`f'` or `f^*`, for a declared `f`."""
    return is_callable(builder.scope.names.get(builder.key(scripts(head)[0])))


def _of_unknown(builder: LatexBuilder, head: Syntax, stem: Syntax, brackets: Syntax, *, is_integral: bool) -> Term:
    above = scripts(head)[2]
    if brackets.parts[0].kind == "num" or name_of(brackets.parts[0]):
        builder.reading.functions.add(builder.key(stem))
    try:
        if is_integral:
            return of_measure(builder, objects.value(builder, head), brackets)
        if (found := mass(builder, head, brackets)) is not None:
            return found
        if above.kind == "num" and above.text not in ("0", "1"):
            return objects.decorated(builder, stem, brackets) ** builder.number(above)
        return objects.decorated(builder, head, brackets)
    except InputError:
        return builder.opaque(run_of([head, brackets]))


def _is_factor(builder: LatexBuilder, head: Syntax, argument: Syntax) -> bool:
    brackets = scripts(argument)[0]
    key, inside, reading, usage = builder.key(head), brackets.parts[0], builder.reading, builder.reading.usage
    is_number = (
        key in builder.scope.names
        or key in reading.numbers
        or key in ("e", "pi")
        or (builder.has_index(head) and builder.family(scripts(head)[0], len(parted(head)[1]) or 1) is not None)
    )
    if builder.kind(label(head)) in _OBJECTS and not (is_number and inside.kind == "sum"):
        return False
    if is_number and reading.is_annotated and key not in builder.wholes:
        return True
    if inside.kind in ("compare", "arrow", "and", "or", "num") or name_of(inside):
        return False
    if (
        scripts(head)[0].kind == "word"
        or inside.kind == "colon"
        or "_cal" in key
        or "_bb" in key
        or (brackets.text != "()" and inside.kind != "sum" and key not in builder.scope.names)
    ):
        return False
    is_applied = usage.is_applied(head) or key in reading.functions
    if key not in builder.scope.bound and brackets.text == "()" and usage.is_call(head, argument):
        return False
    if builder.kind(label(head)) in ARRAYS and not is_applied:
        is_time = mentions(inside) <= set("kmnstT") and bool(mentions(inside))  # W(t + 1)
        return not is_time
    looks_like_function = is_applied or FUNCTION_LETTERS.fullmatch(key) is not None
    is_number = is_number or (usage.is_factor(head) and not looks_like_function and key not in reading.mapping)
    is_number = is_number and not (looks_like_function and key in builder.wholes)
    is_of_array = inside.kind == "run" and not builder.kind(label(head)) and scripts(head)[1].text in ("\\min", "\\max")
    is_settled = usage.is_only_factor(head) and key not in (*reading.mapping, *reading.functions, *builder.wholes)
    if is_number and (is_settled or not looks_like_function) and not is_of_array:
        return True
    if looks_like_function and not is_number:
        return False
    written = f"{unparse(head)}(...)"
    readings = [f"`{written}` as a product", f"`{written}` as a function"]
    is_needless = inside.kind != "sum" and not any(is_symbol(part, "/") for part in factors(inside))  # for a product
    if (not is_number and (is_needless or key.endswith("'"))) or is_of_array:
        readings.reverse()
    is_general = readings[0].endswith("function")  # a product is one such function
    return readings[builder.choose(f"{written} {is_general}", *readings, general=is_general)].endswith("product")


def _of_declared(builder: LatexBuilder, head: Syntax, stem: Syntax, brackets: Syntax) -> Term:
    """A call of a name that has a meaning, or of its derivative or its Legendre transform."""
    key, arguments, meaning = builder.key(stem), brackets.parts, builder.meaning(stem)
    base, below, above = scripts(head)
    root = builder.scope.names.get(builder.key(base))
    op = {"*": "legendre", "*(-1)": "legendre_inverse", "*-1": "legendre_inverse"}.get(unparse(above), "")
    is_dual = op and (op != "legendre" or name_of(base) in ("psi", "phi", "varphi", "Lambda", "Psi"))
    if is_dual and is_callable(root) and below is NOTHING and builder.key(head) not in builder.scope.names:
        if len(arguments) > 1 or head.text:
            raise not_known(head)
        builder.reading.conventions[op] = f"`{unparse(base)}^*` as the Legendre transform over [0, oo)"
        return node(op, builder.term(name(builder.key(base), head.place)), INFINITY, builder.number(arguments[0]))
    if head is not stem:
        if above.kind != "num":
            raise not_known(head)
        return _of_declared(builder, stem, stem, brackets) ** builder.number(above)
    if isinstance(meaning, Term) and meaning.sort.kind == "law":
        return under_law(builder, meaning, brackets)
    if brackets.text[2:].strip(",") or builder.has_index(head) or brackets.text[:2] == "{}":
        raise not_known(head)
    if is_callable(meaning):
        built = Builder._call(builder, call(key, head.place, *arguments))
        if built.sort.kind == "function" and not builder.reading.is_strict and not builder.reading.is_annotated:
            raise not_known(head)  # a definition with more parameters
        key = label(head, is_called=True)
        return marked(builder, builder.labelled(built, key), builder.kind(key))
    is_derivative = key.endswith("'") and is_callable(builder.scope.names.get(key.rstrip("'")))
    if not is_derivative or len(arguments) != 1 or is_symbol(arguments[0], "\\infty"):
        raise not_known(head)
    function, point = builder.term(name(key.rstrip("'"), head.place)), notation.real("ξ")
    for _ in range(key.count("'")):
        function = notation.lam(point, notation.diff(function(point), point))
    return function(builder.number(arguments[0]))
