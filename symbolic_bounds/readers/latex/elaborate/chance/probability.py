"""Expectations, probabilities, indicators and information measures, as papers write them."""

from __future__ import annotations

from contextlib import suppress

from .....language import notation
from .....language.errors import InputError
from .....language.operators import LAWS
from .....language.terms import OMEGA, Term
from ....building import Builder
from ....syntax import Syntax, call, compare
from ...syntax.blocks import is_element
from ...syntax.formulas import NOTHING, unparse
from ...syntax.names import factors, is_enclosure, is_symbol, mentions, name_of, run_of, scripts
from ...tex.symbols import RESERVED
from ..builder import LatexBuilder
from ..objects import decorated, functional
from .draws import averaging, built, random_value, under, variables

_EXPECTATIONS = ("E_bb", "E_bf", "E", "Exp")
_PROBABILITIES = ("Pr", "P_bb", "P_bf", "Prob", "prob")
_VARIANCES = {"Var": "Var", "var": "Var", "V_bb": "Var", "Cov": "Cov", "cov": "Cov", "esssup": "esssup"}
INDICATORS = ("\\mathbb{1}", "\\mathbf{1}", "\\mathbb{I}")
_DIVERGENCES = {
    **dict.fromkeys(("KL", "D_KL", "D_kl", "d_KL"), "KL"),
    **dict.fromkeys(("TV", "d_TV", "D_TV", "delta_TV"), "TV"),
}
_BINARY = {"h_2": "h2", "h_b": "h2", "H_2": "h2", "H_b": "h2", "kl": "kl"}
_LAWS = {word: op.capitalize() for op, record in LAWS.items() for word in (op.capitalize(), *record.spellings)}


def is_average(builder: LatexBuilder, head: Syntax) -> bool:
    base = scripts(head)[0]
    return name_of(base) in (*_EXPECTATIONS, *_VARIANCES) and not is_symbol(base, "E") and builder.meaning(base) is None


def probability_operator(builder: LatexBuilder, parts: list[Syntax]) -> Term | None:
    """If one of these stands first, takes it and its operand off the front."""
    head = parts[0]
    base, below, _ = scripts(head)
    argument = parts[1] if parts[1:] and is_enclosure(parts[1]) else None
    if argument is None and len(base.text) == 1 and base.kind == "symbol":
        return None
    if is_symbol(base, *INDICATORS) and (argument is not None or below is not NOTHING):
        happening = below if below is not NOTHING else scripts(parts.pop(1))[0]
        del parts[0]
        if below is not NOTHING and argument is not None and scripts(argument)[0].parts[0].kind != "sum":
            return builder.raised(_indicator_at(builder, head, scripts(parts.pop(0))[0]), argument)
        return notation.indicator(builder.event(happening, OMEGA if builder.point is None else builder.point))
    is_bracketed_e = is_symbol(base, "E") and argument is not None and builder.meaning(base) is None
    if is_bracketed_e and argument is not None and scripts(argument)[0].text[0] != "[":
        is_bracketed_e = (
            (builder.reading.is_annotated or builder.reading.document.has_plain_e)
            and head is base
            and "E" not in builder.reading.numbers
        )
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
        with suppress(InputError):
            return builder.raised(_unknown_operator(builder, head, scripts(argument)[0]), argument)
        is_random = any("|" in part.text for part in argument.walk() if part.kind == "bracket") and is_average(
            builder, head
        )
        return builder.opaque(run_of(before[:2]), random=is_random)


def _indicator_at(builder: LatexBuilder, head: Syntax, brackets: Syntax) -> Term:
    """`\\mathbf{1}_A(x)`."""
    where, meaning = scripts(head)[1], builder.meaning(scripts(head)[1])
    if isinstance(meaning, Term) and builder.is_event(where) and meaning.sort.kind == "function":
        return notation.indicator(Builder._call(builder, call(builder.key(where), head.place, *brackets.parts)))
    if where.kind == "compare" or where.text == "{}":
        raise head.error(f"`{unparse(head)}` has no meaning that is known here")
    return notation.indicator(builder.condition(compare(brackets.bare, "in", where)))


def _unknown_operator(builder: LatexBuilder, head: Syntax, brackets: Syntax) -> Term:
    """A built-in's name with arguments that the built-in does not take."""
    stem = name_of(scripts(head)[0])
    has_event = any(part.kind == "compare" for part in brackets.parts)
    has_variables = any(each[0] in "UVWXYZ" and "_cal" not in each for each in mentions(brackets))
    if (
        is_average(builder, head)
        or stem in (*_PROBABILITIES, "E", "P")
        or (stem in "HI" and (has_event or has_variables))
    ):
        if stem in "HI" and any(name_of(scripts(part)[0]) in ("P", "Q") for part in brackets.parts):
            return decorated(builder, head, brackets)
        return functional(builder, head, brackets)
    return decorated(builder, head, brackets)


def _takes(builder: LatexBuilder, head: Syntax, brackets: Syntax) -> bool:
    """Whether the name and the shape of its arguments are those of a built-in."""
    base, below, above = scripts(head)
    key, stem, separators = name_of(head), name_of(base), brackets.text[2:]
    if stem in _PROBABILITIES or key in _DIVERGENCES or key in _BINARY or key in _LAWS:
        return True
    if base.kind == "word" and head is base and key in RESERVED:
        return True
    if key == "P":
        return (
            brackets.text == "[]"
            or any(part.kind in ("compare", "and", "or") for part in brackets.parts)
            or builder.is_event(brackets.parts[0])
        )
    if key == "h" and builder.reading.alphabets.has_differential and not builder.is_averaged:
        return builder.meaning(head) is None and any(map(is_element, brackets.walk()))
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
        return under(builder, "Pr", head, brackets)
    if key in _BINARY or key in _LAWS:
        op = _BINARY.get(key) or _LAWS[key]
        builder.reading.conventions.update({op: f"`{unparse(head)}` as the binary entropy"} if op == "h2" else {})
        return builder.form(op, head, *arguments, separators=separators.replace("‖", ","))
    if key == "L_cal":
        return builder.form("leakage", head, *(built(random_value(builder, each), each) for each in arguments[0].parts))
    if key == "h":
        builder.reading.conventions["differential_entropy"] = "`h` as the differential entropy"
        slots, between = variables(builder, brackets)
        return builder.in_units("H", builder.form("differential_entropy", head, *slots, separators=between))
    if stem == "H" and key != "H":
        builder.reading.conventions["hellinger2"] = f"`{unparse(head)}` as the squared Hellinger distance, in [0, 2]"
        return builder.form("hellinger2", head, *arguments, separators=separators)
    if key == "H" or stem == "I":
        slots, between = variables(builder, brackets)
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
        if separators not in (",", "‖") or scripts(head)[2].text not in ("", "2" * (stem == "chi")):
            raise head.error("a divergence takes two laws")
        laws = [built(builder.law(argument), argument) for argument in arguments]
        if key in _DIVERGENCES or below is NOTHING:
            return builder.form(_DIVERGENCES.get(key, "chi2" if stem == "chi" else "KL"), head, *laws)
        builder.reading.conventions["renyi"] = f"`{unparse(head)}` as the Rényi divergence"
        return builder.form("renyi", head, below, *laws)
    return builder.form(key, head, *arguments, separators=separators)


def _average(builder: LatexBuilder, head: Syntax, parts: list[Syntax]) -> Term:
    op = _VARIANCES.get(name_of(scripts(head)[0]), "E")
    if op == "Cov" and builder.reading.has_arrays and parts and len(scripts(parts[0])[0].parts) == 1:
        op = "Var"  # of a vector
    if op == "esssup" and parts:
        operand = run_of(parts)
        parts.clear()
        return under(builder, op, head, Syntax("bracket", (operand,), "[]", head.place))
    if not parts or not is_enclosure(parts[0]):
        operand = averaging(builder).bare_operand(head, parts)
        return under(builder, op, head, Syntax("bracket", (operand,), "[]", head.place))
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
        is_round, is_sum = brackets.text == "()", brackets.parts[0].kind == "sum"
        is_root = above.kind == "frac" or any(is_symbol(part, "/") for part in factors(above))
        readings = (inside, outside) if is_round and is_sum else (outside, inside)
        # E[X - m]^2 is written for both, and so is E(X + Y)^{1/2}.
        usual = None if is_sum and is_round == is_root else 0
        if readings[builder.choose(text, *readings, usual=usual, certain=not is_round)] == inside:
            del parts[: count - 1]
            return under(builder, op, head, Syntax("bracket", (operand,), "[]", head.place))
    return builder.raised(under(builder, op, head, brackets), argument)
