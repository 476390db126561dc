"""What words say of vectors, matrices, convex sets and functions of vectors."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import NamedTuple

from ...syntax import Syntax, bracket, call, compare, name
from ..syntax.formulas import NOTHING
from ..syntax.hypotheses import sizes_in
from ..syntax.names import factors, is_symbol, mentions, name_of, scripts
from ..syntax.signs import FUNCTION_LETTERS, MATRIX, SET, VECTOR, label, of_members
from .clauses import Said
from .subjects import Subject, is_named_law, numeral, signed, symbol
from .vocabulary import HARMLESS, words

OF_MATRICES = ("symmetric", "psd", "pd", "invertible")
MODULI = ("smooth", "strongly_convex")
_NEGATED = {"nsd": "psd", "nd": "pd"}
# These are stated by name, and `document/linear/properties.py` says what they mean.
STRUCTURES = (
    *("orthogonal", "orthonormal columns", "orthonormal rows", "idempotent", "projector", "skew"),
    *("column rank", "row rank", "full rank", "row stochastic", "column stochastic", "doubly stochastic"),
)
OF_MAPS = ("contraction", "monotone", "strongly convex in", "smooth in")
_OF_STRUCTURE = words(
    "orthogonal orthonormal idempotent projection projector skew-symmetric antisymmetric row column doubly stochastic "
    "row-stochastic column-stochastic doubly-stochastic full rank full-rank square"
)
_OF_ANY_REGION = words("closed convex nonempty set subset and feasible")
_OWN = {*STRUCTURES, *OF_MATRICES, *_NEGATED, "column", "grid", "length-one"}
# Any other word, as in "probability vector" or "stochastic matrix", says more than is read.
_PLAIN = HARMLESS | words(
    "real vector vectors matrix matrices column unit nonzero symmetric positive negative nonnegative definite "
    "semidefinite positive-definite positive-semidefinite psd strictly nonsingular invertible and random gaussian "
    "normal standard zero-mean mean-zero centred centered independent iid weight feature design parameter data input "
    "covariance coefficient response -vector -dimensional"
)


class Rest(NamedTuple):
    """The part of a description that is not about vectors and matrices."""

    certain: set[str]
    values: dict[str, Syntax]
    relations: list[tuple[str, Syntax]]


def is_whole_space(where: Syntax) -> bool:
    return is_symbol(scripts(where)[0], "\\mathbb{R}") and scripts(where)[1] is NOTHING


def describe(said: Said, subject: Subject, rest: Rest, described: Sequence[str]) -> bool:
    """Takes its own properties out of `rest`. Returns whether there were any."""
    before = Rest({*rest.certain}, {**rest.values}, [*rest.relations])
    described = [each for each in described if each != "row" or "row stochastic" not in rest.certain]
    if "row" in described and "column" in rest.certain and name_of(subject.written) and not subject.is_family:
        said.statements.append(
            call(MATRIX, subject.written.place, subject.written, numeral("1", subject.written), NOTHING)
        )
    if "complex" in rest.certain or "row" in described:
        said.vague |= {subject.key} if rest.certain & _OWN else set()
    elif rest.certain >= {"set", "convex"} and name_of(subject.written) and not subject.is_family:
        _of_set(said, subject, rest, described)
    elif rest.certain & {"function", "set", "unnormalised", "event"} and rest.certain & _OWN:
        rest.certain.add("vague")
    else:
        _of_map(said, subject, rest)
        _of_function(said, subject, rest, described)
        _of_lower_bounds(said, subject, rest)
        _of_point(said, subject, rest)
        _of_array(said, subject, rest, described)
    return before != rest


def of_normal_laws(statements: Sequence[Syntax], rest: Rest) -> list[Syntax]:
    """ "Gaussians $p = N(m, S)$ on $R^k$ with definite covariances". It takes what it has read out of `rest`."""
    laws = [factors(each.parts[1]) for each in statements if each.text == "eq" and is_named_law(each.parts[1])]
    pairs = [law[1].parts for law in laws if len(law[1].parts) == 2 and name_of(law[1].parts[0])]
    where, found = rest.values.get("on", NOTHING), list[Syntax]()
    if is_space := is_whole_space(where) and of_members(where) == VECTOR:
        found += [call(VECTOR, mean.place, mean, *sizes_in(scripts(where)[2])) for mean, _ in pairs]
    is_all_read = is_space and len(pairs) == len(statements) > 0 and rest.values.keys() == {"on"}
    if is_all_read and rest.certain - {"definite"} == {"random", "normal"}:
        found += [call("pd", spread.place, spread) for _, spread in pairs if "definite" in rest.certain]
        rest.certain.clear()
        rest.values.clear()
    rest.certain.update(["vague"] * ("definite" in rest.certain))
    return found


def _norm(value: Syntax) -> Syntax:
    return bracket(value, ends="‖‖")


def _of_set(said: Said, subject: Subject, rest: Rest, described: Sequence[str]) -> None:
    place = subject.written.place
    rest.certain.difference_update(("set", "convex"))
    if (
        _OF_ANY_REGION.issuperset(described) and not rest.values
    ):  # each set that a witness may have is closed and not empty
        rest.certain.discard("vague")
    said.kinds[label(subject.written)] = SET
    said.statements.append(call("convex_set", place, subject.plain))
    if diameter := rest.values.pop("diameter", None):
        points = name("ξ", place), name("ζ", place)
        inside = (compare(each, "in", subject.plain) for each in points)
        apart = compare(_norm(signed("+-", *points)), "le", diameter)
        said.statements.append(
            call("forall", place, points[0], next(inside), call("forall", place, points[1], next(inside), apart))
        )
        said.vague |= mentions(diameter)  # it may be attained


def _of_map(said: Said, subject: Subject, rest: Rest) -> None:
    """A contraction, a monotone map, a property in a named norm, and a Lipschitz gradient."""
    values, written = rest.values, subject.written
    nabla, function = factors(written) if len(factors(written)) == 2 else (NOTHING, NOTHING)
    if is_symbol(nabla, "\\nabla") and name_of(function) and values.keys() == {"lipschitz"}:
        said.statements.append(call("smooth", written.place, Subject(function).plain, values.pop("lipschitz")))
        rest.certain.discard("function")
    if not name_of(written) or subject.is_family:
        return
    norm, found = values.pop("norm", None), list[tuple[str, Syntax]]()
    if norm is not None and norm.text != "2":
        renamed = {"strongly_convex": "strongly convex in", "smooth": "smooth in", "lipschitz": "contraction"}
        found += [(new, values.pop(old)) for old, new in renamed.items() if old in values]
    if name_of(values.get("on", NOTHING)) and not values.keys().isdisjoint(MODULI) and norm is None:
        found += [(f"{op.replace('_', ' ')} in", values.pop(op)) for op in MODULI if op in values]  # on a set only
        found += [("strongly convex in", numeral("0", written))] * ("convex" in rest.certain)
        rest.certain.discard("convex")
        rest.certain.add("vague")
    found += [(kind, values.pop(kind)) for kind in OF_MAPS if kind in values]
    said.statements += [call("function", written.place, subject.plain)] * any(" in" in kind for kind, _ in found)
    for kind, modulus in found:
        script = (
            Syntax("word", (), "unnamed" if kind == "contraction" else "usual", written.place) if norm is None else norm
        )
        said.statements.append(call(kind, written.place, written, modulus, script, values.get("on", NOTHING)))
        said.likely += [compare(modulus, "gt", numeral("0", modulus))] * bool(name_of(modulus))
        said.words |= {name_of(modulus): ("",)} if name_of(modulus) else {}


def _of_function(said: Said, subject: Subject, rest: Rest, described: Sequence[str]) -> None:
    place, domain = subject.written.place, rest.values.get("on")
    is_function = "function" in rest.certain or not {"loss", "losses"}.isdisjoint(described)
    properties: list[tuple[str, list[Syntax]]] = [(op, [rest.values[op]]) for op in MODULI if op in rest.values]
    is_indexed = subject.is_family or name_of(scripts(subject.written)[1]) in tuple("ijkt")
    if is_indexed and (is_function or properties or not subject.is_family):
        properties += [("convex_function", [])] * ("convex" in rest.certain)
        properties += [("lipschitz", [rest.values["lipschitz"]])] if "lipschitz" in rest.values else []
    is_objective = is_function or properties or "convex" in rest.certain or subject.key[:1].isupper()
    point = rest.values.get("minimiser") if is_objective or FUNCTION_LETTERS.fullmatch(subject.key) else None
    if not (properties or point) or not name_of(subject.written) or "random" in rest.certain:
        return
    head = subject.written if is_indexed else subject.plain
    for op, moduli in properties:
        rest.values.pop(op, None)
        rest.certain.discard(op.removesuffix("_function"))
        claim: Callable[[Syntax], Syntax] = lambda member: call(op, place, member, *moduli)  # noqa: B023, E731
        if domain is None or is_whole_space(domain):
            said.statements.append(subject.each(claim) if subject.is_family else claim(head))
        said.words |= {name_of(each): ("",) for each in moduli if name_of(each)}  # so `m` is no count
        said.likely += [compare(each, "gt", numeral("0", each)) for each in moduli if name_of(each)]
    within = [rest.values.pop("over")] if "over" in rest.values else []
    if point and not subject.is_family and (domain is None or is_whole_space(domain)):
        said.statements.append(call("minimiser", place, rest.values.pop("minimiser"), head, *within))
    said.vague |= {subject.key} if is_indexed or (domain and not is_whole_space(domain)) else set()
    if is_indexed:
        rest.certain.discard("function")
        rest.values.pop("on", None)


def _of_lower_bounds(said: Said, subject: Subject, rest: Rest) -> None:
    if (
        not name_of(subject.written)
        or subject.is_family
        or ("on" in rest.values and not is_whole_space(rest.values["on"]))
    ):
        return
    bounds = [value for relation, value in rest.relations if relation == "ge" and "function" in rest.certain]
    rest.relations[:] = [each for each in rest.relations if each[0] != "ge" or each[1] not in bounds]
    if least := rest.values.pop("least", None):
        bounds.append(least)
        said.vague |= mentions(least)  # no larger number would do
    said.statements += [call("bounded below", each.place, subject.written, each) for each in bounds]


def _of_point(said: Said, subject: Subject, rest: Rest) -> None:
    """A minimiser, a fixed point, a subgradient, a gradient or a projection."""
    for relation, value in list(rest.relations):
        if relation == "eigenvector" and not subject.is_family:
            rest.relations.remove((relation, value))
            said.statements.append(call(relation, value.place, subject.written, *value.parts))
            said.vague |= set() if "length-one" in rest.certain else mentions(subject.written)  # it is not 0
        if relation in ("minimiser", "fixed point", "subgradient", "grad", "projection") and not subject.is_family:
            rest.relations.remove((relation, value))
            place, point = value.place, subject.written
            is_value = relation in ("grad", "projection")
            said.statements.append(
                compare(point, "eq", call(relation, place, *value.parts))
                if is_value
                else call(relation, place, point, *value.parts)
            )


def _of_array(said: Said, subject: Subject, rest: Rest, described: Sequence[str]) -> None:
    certain, values, written = rest.certain, rest.values, subject.written
    own, place = certain & _OWN, written.place
    if not own and "covariance" not in values and "spectrum" not in values:
        return
    if structures := sorted(own.intersection(STRUCTURES)):
        described = described[: [*described, "onto"].index("onto")]
        described = [each for each in described if each not in _OF_STRUCTURE]
    is_plain = _PLAIN.issuperset(described) and not {"mutually", "jointly"} & {*described} and not subject.is_family
    kind = MATRIX if own & {"grid", "psd", "pd", *_NEGATED} else VECTOR if "column" in own else ""
    kind = kind or VECTOR * (not own and "covariance" in values)
    member = subject.entry(symbol("i", written)) if subject.is_family else written
    sizes = sizes_in(values.pop("size")) if "size" in values else []
    space = values.get("values", NOTHING)
    if kind and is_whole_space(space) and of_members(space) == kind:
        sizes = sizes_in(scripts(values.pop("values"))[2])
    count = 1 + (kind == MATRIX)
    if not _PLAIN.issuperset(described) or len(sizes) not in (0, count):
        said.vague |= {subject.key} if subject.key else mentions(written)
    if kind and name_of(written):
        said.kinds[label(member)] = kind
        said.statements.append(call(kind, place, member, *(sizes if len(sizes) == count else [NOTHING] * count)))
    said.statements += [call(each, place, written) for each in structures if is_plain]
    said.vague |= mentions(written) if structures and not is_plain else set()
    for op in sorted(own.intersection(OF_MATRICES)):
        said.statements.append(subject.each(lambda each: call(op, place, each)))  # noqa: B023
    for op in sorted(own & _NEGATED.keys()):
        said.statements.append(subject.each(lambda each: call(_NEGATED[op], place, signed("-", each))))  # noqa: B023
    if spectrum := values.pop("spectrum", None):
        said.statements.append(call("spectrum", place, written, *spectrum.parts))
    if "length-one" in own:
        said.statements.append(subject.each(lambda each: compare(_norm(each), "eq", numeral("1", each))))
    certain.difference_update(own, ("vector", "matrix", "real"))
    if "covariance" in values:
        values["variance"] = values.pop("covariance")
    if "standard" in certain:
        certain.symmetric_difference_update(("standard", "normal"))
        values.update(mean=numeral("0", written), variance=symbol("I", written))
    if kind == MATRIX and certain & {"normal", "positive", "negative", "nonnegative", "nonpositive"}:
        certain.intersection_update(("random",))  # of its entries, or of its eigenvalues
        certain.add("vague")
