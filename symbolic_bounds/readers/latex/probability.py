"""Expectations, probabilities, indicators and information measures, as papers write them."""

from __future__ import annotations

import re
from copy import copy
from typing import TYPE_CHECKING

from ...language import notation
from ...language.binding import bind, fresh
from ...language.errors import InputError
from ...language.sorts import OUTCOME, REAL, tuple_sort
from ...language.terms import OMEGA, Term, conjunction, node, variable
from ..declarations import RANDOM, RANDOM_SEQUENCE
from ..forms import FORMS
from ..syntax import Syntax, name
from .ellipses import progression
from .formulas import NOTHING, unparse
from .names import factors, is_enclosure, is_symbol, items, mentions, name_of, run_of, scripts, without

if TYPE_CHECKING:
    from .meaning import LatexBuilder

_EXPECTATIONS = ("E_bb", "E_bf", "E", "Exp")
_PROBABILITIES = ("Pr", "P_bb", "P_bf", "Prob", "prob")
_VARIANCES = {"Var": "Var", "var": "Var", "V_bb": "Var", "Cov": "Cov", "cov": "Cov"}
INDICATORS = ("\\mathbb{1}", "\\mathbf{1}", "\\mathbb{I}")
_DIVERGENCES = {
    **dict.fromkeys(("KL", "D_KL", "D_kl", "d_KL"), "KL"),
    **dict.fromkeys(("TV", "d_TV", "D_TV", "delta_TV"), "TV"),
}
_BINARY = {"h_2": "h2", "h_b": "h2", "H_2": "h2", "H_b": "h2", "kl": "kl"}
_LAWS = {
    **dict.fromkeys(("N_cal", "Normal"), "Normal"),
    **dict.fromkeys(("Ber", "Bern", "Bernoulli"), "Bernoulli"),
    **dict.fromkeys(("Unif", "Uniform"), "Uniform"),
    **dict.fromkeys(("Poi", "Pois", "Poisson"), "Poisson"),
}


def built(term: Term, where: Syntax) -> Syntax:
    """A term that is already built, where a form expects syntax."""
    return Syntax("built", (), "", where.place, term)


def is_average(builder: LatexBuilder, head: Syntax) -> bool:
    base = scripts(head)[0]
    return name_of(base) in (*_EXPECTATIONS, *_VARIANCES) and not is_symbol(base, "E") and builder.meaning(base) is None


def probability_operator(builder: LatexBuilder, parts: list[Syntax]) -> Term | None:
    """If one of these stands first, takes it and its operand off the front."""
    head = parts[0]
    base, below, _ = scripts(head)
    argument = parts[1] if parts[1:] and is_enclosure(parts[1]) else None
    if is_symbol(base, *INDICATORS) and (argument is not None or below is not NOTHING):
        happening = below if below is not NOTHING else scripts(parts.pop(1))[0]
        if below is not NOTHING and argument is not None and scripts(argument)[0].parts[0].kind != "sum":
            raise head.error(f"`{unparse(head)}` has no meaning that is known here")
        del parts[0]
        return notation.indicator(builder.event(happening, OMEGA))
    is_bracketed_e = is_symbol(base, "E") and argument is not None and builder.meaning(base) is None
    if is_bracketed_e and argument is not None and scripts(argument)[0].text[0] != "[":
        is_bracketed_e = builder.reading.is_annotated and head is base and "E" not in builder.reading.numbers
    if not (is_average(builder, head) or is_bracketed_e) and (
        argument is None or not _takes(builder, head, scripts(argument)[0])
    ):
        return None
    before = list(parts)
    del parts[0]
    try:
        if is_average(builder, head) or is_bracketed_e:
            return _average(builder, head, parts)
        del parts[0]
        return builder.raised(_bracketed(builder, head, scripts(before[1])[0]), before[1])
    except InputError:
        if builder.reading.is_strict or argument is None:
            raise
        parts[:] = before[2:]
        is_random = any("|" in part.text for part in argument.walk() if part.kind == "bracket") and is_average(
            builder, head
        )
        return builder.opaque(run_of(before[:2]), random=is_random)


def _takes(builder: LatexBuilder, head: Syntax, brackets: Syntax) -> bool:
    """Whether the name and the shape of its arguments are those of a built-in."""
    base, below, above = scripts(head)
    key, stem, separators = name_of(head), name_of(base), brackets.text[2:]
    if stem in _PROBABILITIES or key in _DIVERGENCES or key in _BINARY or key in _LAWS:
        return True
    if base.kind == "word" and head is base and key in FORMS:
        return True
    if key == "P":
        return (
            brackets.text == "[]"
            or any(part.kind in ("compare", "and", "or") for part in brackets.parts)
            or builder.is_event(brackets.parts[0])
        )
    if key == "L_cal":
        return not separators and brackets.parts[0].text == "\\to"
    if stem == "H" and above.text == "2" and below is NOTHING:
        laws = [builder.meaning(part) for part in brackets.parts]
        return (
            len(laws) == 2
            and all(isinstance(law, Term) and law.sort.kind == "law" for law in laws)
            and builder.reading.is_annotated
        )
    if key == "H":
        return bool(separators) or brackets.parts[0].kind not in ("sum", "num", "frac")
    if stem == "I":
        return ";" in separators and above is NOTHING
    if stem == "chi":
        return below is NOTHING and above.text == "2" and len(brackets.parts) == 2
    return (
        stem == "D"
        and separators == "‖"
        and above is NOTHING
        and name_of(below) not in ("f", "g", "phi", "psi", "F", "varphi")
    )


def _bracketed(builder: LatexBuilder, head: Syntax, brackets: Syntax) -> Term:
    base, below, _ = scripts(head)
    key, stem, arguments, separators = name_of(head), name_of(base), brackets.parts, brackets.text[2:]
    if stem in _PROBABILITIES or key == "P":
        return _under(builder, "Pr", head, brackets)
    if key in _BINARY or key in _LAWS:
        op = _BINARY.get(key) or _LAWS[key]
        builder.reading.conventions.update({op: f"`{unparse(head)}` as the binary entropy"} if op == "h2" else {})
        return builder.form(op, head, *arguments, separators=separators.replace("‖", ","))
    if key == "L_cal":
        return builder.form(
            "leakage", head, *(built(_random_value(builder, each), each) for each in arguments[0].parts)
        )
    if stem == "H" and key != "H":
        builder.reading.conventions["hellinger2"] = f"`{unparse(head)}` as the squared Hellinger distance, in [0, 2]"
        return builder.form("hellinger2", head, *arguments, separators=separators)
    if key == "H" or stem == "I":
        slots, between = _variables(builder, brackets)
        if below is NOTHING:
            return builder.form(stem, head, *slots, separators=between)
        builder.reading.conventions["sibson"] = f"`{unparse(head)}` as Sibson's information"
        return builder.form(
            "sibson",
            head,
            below,
            *slots,
            separators="," + between.replace(";", ",") if between == ";" else "|" * len(slots),
        )
    if key in _DIVERGENCES or stem in ("D", "chi"):
        if separators not in (",", "‖"):
            raise head.error("a divergence takes two laws")
        laws = [built(builder.law(argument), argument) for argument in arguments]
        if key in _DIVERGENCES or below is NOTHING:
            return builder.form(_DIVERGENCES.get(key, "chi2" if stem == "chi" else "KL"), head, *laws)
        builder.reading.conventions["renyi"] = f"`{unparse(head)}` as the Rényi divergence"
        return builder.form("renyi", head, below, *laws)
    return builder.form(key, head, *arguments, separators=separators)


def _variables(builder: LatexBuilder, brackets: Syntax) -> tuple[list[Syntax], str]:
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
    group = [part for each in group for part in (_juxtaposed(builder, each) if not each.is_tuple else each.parts)]
    values: list[Term] = []
    while group:
        dots = next((n for n, part in enumerate(group) if is_symbol(part, "\\dots")), None)
        if dots is None:
            return values + [_random_value(builder, part) for part in group]
        family = scripts(group[dots - 1])[0]
        start = next(n for n in range(dots + 1) if all(scripts(part)[0] == family for part in group[n:dots]))
        found = progression(group[start:dots], group[dots + 1]) if group[dots + 1 :] else None
        if not found or scripts(found[0])[1:] != (found[1], NOTHING):
            raise group[dots].error("the variables that these dots stand for are not clear")
        values += [_random_value(builder, part) for part in group[:start]]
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
    text = unparse(written)
    has_dots = any(is_symbol(part, "\\dots") for part in parts)
    return (
        (written,) if not has_dots and builder.choose(text, f"`{text}` as a tuple", f"`{text}` as a product") else parts
    )


def _slice(builder: LatexBuilder, base: Syntax, low: Term, high: Term) -> Term:
    family = builder.family(base)
    if family is None:
        builder.reading.guesses[builder.key(base) + "_"] = RANDOM_SEQUENCE
        family = builder.variable(base, RANDOM_SEQUENCE)(OMEGA)
    if not isinstance(family, Term):
        raise base.error(f"`{unparse(base)}` is not a sequence of random variables")
    return node("slice", family, low, high)


def _random_value(builder: LatexBuilder, written: Syntax) -> Term:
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


def _average(builder: LatexBuilder, head: Syntax, parts: list[Syntax]) -> Term:
    from .operators import bare_operand

    op = _VARIANCES.get(name_of(scripts(head)[0]), "E")
    if not parts or not is_enclosure(parts[0]):
        operand = bare_operand(averaging(builder), head, parts)
        return _under(builder, op, head, Syntax("bracket", (operand,), "[]", head.place))
    argument = parts.pop(0)
    brackets, _, above = scripts(argument)
    if (
        op == "E"
        and len(brackets.parts) == 1
        and (above is not NOTHING or (brackets.text == "()" and parts and is_enclosure(parts[0])))
    ):
        count = 1 + (brackets.text == "()" and bool(parts) and is_enclosure(parts[0]))
        operand = run_of([argument, *parts[: count - 1]])
        text = unparse(run_of([head, operand]))
        outside, inside = (f"`{text}` with the expectation taken {when}" for when in ("first", "last"))
        readings = (inside, outside) if brackets.text == "()" and brackets.parts[0].kind == "sum" else (outside, inside)
        if readings[builder.choose(text, *readings)] == inside:
            del parts[: count - 1]
            return _under(builder, op, head, Syntax("bracket", (operand,), "[]", head.place))
    return builder.raised(_under(builder, op, head, brackets), argument)


def _under(builder: LatexBuilder, op: str, head: Syntax, brackets: Syntax) -> Term:
    """E, Var, Cov or Pr, with what its subscript says about the law."""
    _, below, above = scripts(head)
    if head.kind == "script" and (head.text or above.kind not in ("nothing", "num")):
        raise head.error(f"`{unparse(head)}` has no meaning that is known here")
    subscripts = items(below) if below is not NOTHING else ()
    meanings = [builder.meaning(each) for each in subscripts]
    if all(isinstance(meaning, Term) and OMEGA in meaning.free for meaning in meanings):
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
        given = [built(value, head) for value in _random_values(inner, conditions)]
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
    if "|" in brackets.text or (others and (op != "E" or (not is_draw and others[-1].kind == "compare"))):
        raise first.error(f"the subscript `{unparse(first)}` is not understood")
    points = tuple_sort(*[REAL] * len(written.parts)) if written.is_tuple else REAL
    if is_draw:
        law = builder.law(first.parts[1], points)
    elif builder.reading.is_strict:
        raise first.error(f"`{unparse(first)}` is neither a law nor a random variable")
    else:
        law = builder.opaque(
            run_of([Syntax("word", (), "law", first.place), Syntax("bracket", (first,), "()", first.place)]),
            notation.law_sort(points),
        )
    return _drawing(builder, op, written, law, brackets, others)


def _drawing(
    builder: LatexBuilder, op: str, written: Syntax, law: Term, brackets: Syntax, others: list[Syntax]
) -> Term:
    bound, inner = builder.pattern(written, law.sort.domain)
    names = bound if isinstance(bound, tuple) else (bound,)
    inner.drawn = (*builder.drawn, *names)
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
        inner.drawn = (*builder.drawn, point)
        if point in (body := inner.term(inside)).free:
            return node(op or "Pr", bind(point, body), law)
    if len(free) != 1:
        raise inside.error(f"it is not clear which name in `{unparse(inside)}` is drawn: write `x \\sim P`")
    return _drawing(builder, op or "Pr", name(free[0], inside.place), law, brackets, [])
