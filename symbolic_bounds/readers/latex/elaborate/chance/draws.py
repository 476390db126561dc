"""What is random: the variables of an information measure, and the law under which an average is taken."""

from __future__ import annotations

import re
from copy import copy

from .....language import notation
from .....language.binding import bind, fresh
from .....language.errors import InputError
from .....language.sorts import OUTCOME, REAL, Sort, tuple_sort
from .....language.terms import OMEGA, Term, conjunction, node, variable
from ....declarations import RANDOM, RANDOM_SEQUENCE
from ....syntax import Syntax, bracket, name
from ...syntax.ellipses import progression
from ...syntax.formulas import NOTHING, unparse
from ...syntax.masses import Use, use_of
from ...syntax.names import factors, is_symbol, items, mentions, name_of, scripts, without
from ...tex import symbols
from ..builder import LatexBuilder
from ..finite.terms import mean_under
from ..objects import value as value_of
from ..reading import Nature
from ..unknowns import shown, unknown
from .measures import law_of_variables, marginals, with_point
from .subscripts import over_samples, samples_below

_PAST = "the_past"  # a random element for each time


def built(term: Term, where: Syntax) -> Syntax:
    """A term that is already built, where a form expects syntax."""
    return Syntax("built", (), "", where.place, term)


def variables(builder: LatexBuilder, brackets: Syntax) -> tuple[list[Syntax], str]:
    """The random variables in the slots of an entropy or an information, with their separators."""
    groups: list[list[Syntax]] = [[]]
    for separator, part in zip("," + brackets.text[2:], brackets.parts, strict=True):
        groups += [[]] if separator != "," else []
        groups[-1].append(part)
    slots = [_random_values(builder, group) for group in groups]
    between = [*brackets.text[2:].replace(",", ""), ""]
    separators = "".join("," * (len(slot) - 1) + after for slot, after in zip(slots, between, strict=True))
    return [built(value, brackets) for slot in slots for value in slot], separators


def _random_values(builder: LatexBuilder, group: list[Syntax]) -> list[Term]:
    group = [builder.reading.alphabets.groups.get(name_of(each), each) for each in group]
    group = [part for each in group for part in (_juxtaposed(builder, each) if not each.is_tuple else each.parts)]
    values: list[Term] = []
    while group:
        dots = next((n for n, part in enumerate(group) if is_symbol(part, "\\dots")), None)
        if dots is None:
            return values + [random_value(builder, part) for part in group]
        family = scripts(group[dots - 1])[0]
        start = next(n for n in range(dots + 1) if all(scripts(part)[0] == family for part in group[n:dots]))
        found = progression(group[start:dots], group[dots + 1]) if group[dots + 1 :] else None
        if not found or scripts(found[0])[1:] != (found[1], NOTHING):
            raise group[dots].error("the variables that these dots stand for are not clear")
        values += [random_value(builder, part) for part in group[:start]]
        values.append(
            _slice(builder, without(found[0], below=True), builder.number(found[2]), builder.number(found[3]))
        )
        group = group[dots + 2 :]
    return values


def _juxtaposed(builder: LatexBuilder, written: Syntax) -> tuple[Syntax, ...]:
    """`H(XY)` is the entropy of the pair, or of the product."""
    parts = factors(written)
    if len(parts) == 1 or not all(
        is_symbol(part, "\\dots") or name_of(scripts(part)[0])[:1].isupper() for part in parts
    ):
        return (written,)
    if any(is_symbol(part, "\\dots") for part in parts):
        return parts
    readings = (f"letters side by side in an entropy as a {each}" for each in ("tuple", "product"))
    return (written,) if builder.choose("H(XY)", *readings, usual=0) else parts


def _slice(builder: LatexBuilder, base: Syntax, low: Term, high: Term) -> Term:
    family = builder.family(base)
    if family is None:
        builder.reading.guesses[builder.key(base) + "_"] = RANDOM_SEQUENCE
        family = builder.variable(base, RANDOM_SEQUENCE)(OMEGA)
    if not isinstance(family, Term):
        raise base.error(f"`{unparse(base)}` is not a sequence of random variables")
    return node("slice", family, low, high)


def random_value(builder: LatexBuilder, written: Syntax) -> Term:
    base, below, above = scripts(written)
    if written.kind == "compare" or (
        builder.is_undeclared(written) and re.fullmatch(r"[a-z]|.*_(bf|cal)|[PQ]_.*", name_of(written))
    ):
        raise written.error(f"`{unparse(written)}` is not a random variable")
    if builder.is_undeclared(written):
        return builder.guess(written, RANDOM)
    if name_of(base) and above is not NOTHING and not name_of(written):
        lower = without(written, above=True)
        stem = without(lower, below=True) if lower.kind == "script" else lower
        if (above.kind != "num" and builder.meaning(lower) is None) or (
            below is NOTHING and builder.family(stem) is not None
        ):
            return _slice(
                builder,
                stem,
                builder.number(below) if below is not NOTHING else notation.as_term(1),
                builder.number(above),
            )
    value = averaging(builder).term(written)
    if all(free.name in builder.scope.bound for free in value.free):
        raise written.error(f"`{unparse(written)}` is not a random variable")
    for key in (free.name.rstrip("_") + "_" for free in value.free if free.name[:1].isupper()):
        if key in builder.reading.guesses and OMEGA not in value.free:
            builder.reading.guesses[key] = RANDOM_SEQUENCE
    return value


def averaging(builder: LatexBuilder) -> LatexBuilder:
    inner = copy(builder)
    inner.is_averaged = True
    return inner


def _is_time(builder: LatexBuilder, below: Syntax) -> bool:
    """The `t` or `t - 1` of an `E_t` that the text explains as a mean given the past."""
    first, *steps = below.parts if below.kind == "sum" else (below,)
    return name_of(first) in builder.reading.document.conditioned and all(each.kind == "num" for each in steps)


def under(builder: LatexBuilder, op: str, head: Syntax, brackets: Syntax) -> Term:
    """E, Var, Cov or Pr, with what its subscript says about the law."""
    _, below, above = scripts(head)
    if head.kind == "script" and (head.text or above.kind not in ("nothing", "num")):
        raise head.error(f"`{unparse(head)}` has no meaning that is known here")
    if op == "E" and len(brackets.parts) == 1 and _is_time(builder, below):
        builder.reading.guesses.setdefault(_PAST + "_", RANDOM_SEQUENCE)
        known = built(variable(_PAST, RANDOM_SEQUENCE, "\\mathcal{F}")(OMEGA)(builder.number(below)), below)
        history = Syntax("script", (Syntax("symbol", (), "\\mathcal{F}"), below, NOTHING))
        given = [known, *builder.reading.alphabets.held_by(history)]
        ends = "[]|" + "," * (len(given) - 1)
        value = _over_outcomes(builder, op, head, Syntax("bracket", (*brackets.parts, *given), ends, brackets.place))
        return value if above is NOTHING else value ** builder.number(above)
    subscripts = items(below) if below is not NOTHING else ()
    meanings = [builder.meaning(each) for each in subscripts]
    if averaged := samples_below(builder, subscripts):
        value = over_samples(builder, head, _over_outcomes(builder, op, head, brackets), averaged)
    elif op == "E" and (weighted := mean_under(builder, below, brackets)) is not None:
        value = weighted
    elif (
        len(factors(below)) == 2 and (use := use_of(*factors(below))) and name_of(scripts(use.head)[0]) in tuple("pqPQ")
    ):
        value = _under_density(builder, op, use, brackets)
    elif all(isinstance(meaning, Term) and OMEGA in meaning.free for meaning in meanings):
        value = _over_outcomes(builder, op, head, brackets)
        named = {free for meaning in meanings if isinstance(meaning, Term) for free in meaning.free}
        if subscripts and any(
            free.sort.kind == "function" and free.sort.domain == OUTCOME for free in value.free - named
        ):
            raise head.error(f"`{unparse(head)}` averages over only some of the random variables")
    elif len(meanings) == 1 and isinstance(meanings[0], Term) and meanings[0].sort.kind == "law":
        value = under_law(builder, meanings[0], brackets, op)
    else:
        value = _over_draws(builder, op, brackets, list(subscripts))
    return value if above is NOTHING else value ** builder.number(above)


def _under_density(builder: LatexBuilder, op: str, use: Use, brackets: Syntax) -> Term:
    """`\\mathbb{E}_{q(z|x)}` draws z from a law that may depend on x."""
    drawn, given = use.points[: use.cut], use.points[use.cut :]
    if builder.reading.is_strict or "|" in brackets.text:
        raise brackets.error(f"`{unparse(brackets)}` is not understood under a density")
    values = [*builder.labels(scripts(use.head)[1]), *map(builder.quietly, given)]
    text = f"{unparse(use.head)}({','.join(map(unparse, drawn))}{'|' * bool(given)}{','.join(map(unparse, given))})"
    points = tuple_sort(*[REAL] * len(drawn)) if drawn[1:] else REAL
    hidden = [*builder.behind(use.head), *([OMEGA] if builder.is_averaged else [])]
    law = unknown(builder, f"law {text}", use.head, [*hidden, *values], notation.law_sort(points), nature=Nature.SIGN)
    return _drawing(builder, op, bracket(*drawn) if drawn[1:] else drawn[0], shown(text, law, values), brackets, [])


def _over_outcomes(builder: LatexBuilder, op: str, head: Syntax, brackets: Syntax) -> Term:
    inner, separators = averaging(builder), brackets.text[2:]
    if brackets.parts[-1].text == "~" or op == "Pr" or "|" not in separators:
        if (
            op == "Pr"
            and "|" in separators
            and any(name_of(part) and not inner.is_event(part) and part.text[:1] in "XYZSW" for part in brackets.parts)
        ):
            raise head.error("a probability given a random variable is not understood")
        value = inner.form(op, head, *brackets.parts, separators=separators)
    else:
        conditions = list(brackets.parts[1:])
        if separators != "|" + "," * (len(conditions) - 1):
            raise head.error(f"the arguments of `{unparse(head)}` are not understood")
        if op == "E" and all(part.kind == "compare" and part.text != "eq" for part in conditions):
            happening = conjunction(inner.event(part, OMEGA) for part in conditions)
            return notation.E[inner.number(brackets.parts[0]) * notation.indicator(happening)] / notation.Pr(happening)
        conditions += [known for each in conditions for known in builder.reading.alphabets.held_by(each)]
        given = [built(value, head) for value in _random_values(inner, list(dict.fromkeys(conditions)))]
        value = inner.form(op, head, brackets.parts[0], *given, separators="|" + "," * (len(given) - 1))
    body = value.args[0]
    if body.op == "lam" and not body.args[0].loose and not body.free.isdisjoint(builder.reading.opaque):
        raise head.error(f"it is not clear what is random in `{unparse(brackets)}`")
    return value


def _over_draws(builder: LatexBuilder, op: str, brackets: Syntax, subscripts: list[Syntax]) -> Term:
    """`x \\sim P`, or a name whose law is not given. Several of them are drawn one after the other."""
    first, *others = subscripts
    is_draw = first.kind == "compare" and first.text == "~"
    written = first.parts[0] if is_draw else first
    if not builder.reading.is_strict and "|" not in brackets.text and _draws_families(subscripts, brackets):
        return _over_families(builder, op, brackets, subscripts)
    if "|" in brackets.text or (others and (op != "E" or (not is_draw and others[-1].kind == "compare"))):
        raise first.error(f"the subscript `{unparse(first)}` is not understood")
    points = tuple_sort(*[REAL] * len(written.parts)) if written.is_tuple else REAL
    if is_draw:
        law = _drawn_from(builder, first.parts[1], points)
    elif not others and (named := law_of_variables(builder, first)) is not None:
        return _over_named_law(builder, op, first, named, brackets)
    elif builder.reading.is_strict:
        raise first.error(f"`{unparse(first)}` is neither a law nor a random variable")
    elif (
        not others
        and name_of(scripts(first)[0]) in ("P", "Q", "mu", "nu", "pi")
        and name_of(first) not in mentions(brackets)
    ):
        return under_law(builder, builder.law(first), brackets, op)
    else:
        law = _law_of(builder, [first], [], points)
    return _drawing(builder, op, written, law, brackets, others)


def _drawn_from(builder: LatexBuilder, written: Syntax, points: Sort) -> Term:
    """What follows `\\sim` is a probability law, whatever else the text says of it."""
    try:
        return builder.law(written, points)
    except InputError:
        measure = value_of(builder, written)
        return shown(
            "as_law",
            unknown(builder, "law", written, [measure], notation.law_sort(points), nature=Nature.SIGN),
            [measure],
            "#1",
        )


def _over_named_law(builder: LatexBuilder, op: str, written: Syntax, law: Term, brackets: Syntax) -> Term:
    """`\\mathbb{E}_{P_{XY}}[f(X, Y)]` is an ordinary mean. Under `P_X P_Y` the names are drawn anew."""
    if law.op == "law":
        built = _over_outcomes(builder, op, written, brackets)
        if not any(free.sort.kind == "function" and free.sort.domain == OUTCOME for free in built.free - law.free):
            return built
    names = [each for part in marginals(written) for item in items(part.parts[1]) for each in factors(item)]
    return _drawing(builder, op, bracket(*names) if names[1:] else names[0], law, brackets, [])


def _law_of(builder: LatexBuilder, subscripts: list[Syntax], given: list[Term], points: Sort) -> Term:
    """The law that a subscript leaves unsaid. It may depend on whatever was drawn or bound before."""
    text = ",".join(unparse(each.parts[0] if each.text == "~" else each) for each in subscripts)
    keys = sorted(set(map(builder.scope.key, mentions(*subscripts))) & builder.scope.bound)
    bound = [each for key in keys if isinstance(each := builder.scope.names[key], Term)]
    arguments = [*given, *dict.fromkeys([*builder.drawn, *bound, *([OMEGA] if builder.is_averaged else [])])]
    law = unknown(builder, f"law of {text}", subscripts[0], arguments, notation.law_sort(points), nature=Nature.SIGN)
    spelt = "_".join(re.findall(r"[A-Za-z0-9']+", text.replace("\\dots", "to")))
    return shown(f"law_of_{spelt}", law, given, f"P_{{{text}}}")


def _draws_families(subscripts: list[Syntax], brackets: Syntax) -> bool:
    """Whether a subscript such as `z_1, \\dots, z_n` or `\\sigma_i` stands for more than the names that it shows."""
    drawn = [each.parts[0] if each.kind == "compare" else each for each in subscripts]
    names = [part for each in drawn for part in (each.parts if each.is_tuple else (each,))]
    if subscripts[1:] and subscripts[-1].text == "~" and subscripts[0].kind != "compare":
        return True
    if marginals(subscripts[0]):
        return False
    if not all(map(name_of, names)) or any(each.kind == "compare" and each.text != "~" for each in subscripts):
        return True
    stems = {name_of(scripts(each)[0]) for each in names if each.kind == "script"} - {"P", "Q"}
    entries = (part for part in brackets.walk() if part.kind == "script" and name_of(part.parts[0]) in stems)
    is_summed = any(is_symbol(scripts(part)[0], *symbols.BIG_OPERATORS) for part in brackets.walk())
    shown_names = set(map(name_of, names))
    return any(
        is_summed or (name_of(each) or name_of(without(each, above=True))) not in shown_names for each in entries
    )


def _over_families(builder: LatexBuilder, op: str, brackets: Syntax, subscripts: list[Syntax]) -> Term:
    """Draws each family as a whole, from an unknown law, which may well keep some of its entries fixed."""
    laws = [value_of(builder, each.parts[1]) for each in subscripts if each.text == "~"]
    waiting, stems = [each.parts[0] if each.text == "~" else each for each in subscripts], dict[Syntax, None]()
    while waiting:
        part = waiting.pop(0)
        if part.kind == "bracket" or part.text == "eq" or (part.kind == "script" and part.parts[0].kind == "bracket"):
            waiting += part.parts[:1] if part.kind == "script" else part.parts
        elif name_of(scripts(part)[0]):
            stems[without(part, below=True, above=True) if part.kind == "script" else part] = None
        elif not is_symbol(part, "\\dots"):
            raise part.error(f"the subscript `{unparse(part)}` is not understood")
    if not stems or len(brackets.parts) != 1 or any(name_of(each) in ("P", "Q") for each in stems):
        raise subscripts[0].error("it is not clear what is drawn here")
    law = _law_of(builder, subscripts, laws, REAL)
    point, inner = with_point(builder, law, list(stems))
    inner.drawn = (*builder.drawn, point)
    body = inner.event(brackets.parts[0], point) if op == "Pr" else inner.number(brackets.parts[0])
    if point not in body.free:
        raise brackets.error(f"it is not clear how `{unparse(brackets)}` depends on what is drawn")
    return node(op, bind(point, body), law)


def _drawing(
    builder: LatexBuilder, op: str, written: Syntax, law: Term, brackets: Syntax, others: list[Syntax]
) -> Term:
    bound, inner = builder.pattern(written, law.sort.domain)
    names = bound if isinstance(bound, tuple) else (bound,)
    inner.drawn = (*builder.drawn, *names)
    inner.wholes |= set() if builder.reading.is_strict else {each.name for each in names}
    if others:
        bodies = [_over_draws(inner, op, brackets, others)]
    elif op == "Pr":
        bodies = [conjunction(inner.event(part, notation.as_term(bound)) for part in brackets.parts)]
    else:
        bodies = [inner.number(part) for part in brackets.parts]
    if not builder.reading.is_strict and all(body.free.isdisjoint(names) for body in bodies):
        raise written.error(f"it is not clear how `{unparse(brackets)}` depends on `{unparse(written)}`")
    return node(op, *(bind(bound, body) for body in bodies), law)


def under_law(builder: LatexBuilder, law: Term, brackets: Syntax, op: str = "") -> Term:
    """`P(A)`, `P[f]`, `P[x \\mapsto f(x)]`, and `\\mathbb{E}_P[f(X)]` with one name that nothing declares."""
    inside = brackets.parts[0]
    if len(brackets.parts) > 1:
        raise brackets.error(f"`{unparse(brackets)}` is not understood under a law")
    if inside.kind == "arrow":
        return _drawing(
            builder, op or "E", inside.parts[0], law, Syntax("bracket", inside.parts[1:], "[]", inside.place), []
        )
    meaning = builder.meaning(inside)
    if (
        op != "Pr"
        and meaning is not None
        and not builder.is_event(inside)
        and name_of(inside)
        and builder.term(inside).sort.kind == "function"
    ):
        point = fresh("x", law.sort.domain, builder.term(inside).free)
        return node(op or "E", bind(point, builder.term(inside)(point)), law)
    if op in ("", "Pr") and inside.kind != "compare":
        if brackets.text == "[]" and not op and not builder.is_event(inside):
            raise inside.error(f"`{unparse(inside)}` is neither a declared function nor a declared event")
        point = variable("x'", law.sort.domain)
        event = bind(point, builder.event(inside, point))
        is_plain = event.args[0].op == "app" and not event.args[0].args[0].loose
        return node("Pr", event.args[0].args[0] if is_plain else event, law)
    free = sorted(each for each in mentions(inside) if each in tuple("XYZW") and each not in builder.scope.bound)
    if not free:
        inner = copy(builder)
        inner.point = point = variable("ξ", law.sort.domain)
        inner.drawn, inner.applies_names = (
            (*builder.drawn, point),
            not builder.reading.is_strict and not builder.reading.is_annotated,
        )
        if point in (body := inner.term(inside)).free:
            return node(op or "Pr", bind(point, body), law)
    if len(free) != 1:
        raise inside.error(f"it is not clear which name in `{unparse(inside)}` is drawn: write `x \\sim P`")
    return _drawing(builder, op or "Pr", name(free[0], inside.place), law, brackets, [])
