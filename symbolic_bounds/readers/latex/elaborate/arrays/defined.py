"""What a step with vectors or matrices takes for granted, and why a counterexample to it may be none."""

from collections.abc import Iterable, Iterator, Sequence

from .....language import notation
from .....language.binding import open_binder
from .....language.sorts import INTEGER, OUTCOME
from .....language.statements import statement
from .....language.terms import OMEGA, ZERO, Term, dimension_token, node
from .inference import UNNAMED, Inference

_DOMAINS = {"div": (1, "ne"), "matrix_div": (1, "ne"), "log": (0, "gt"), "log2": (0, "gt")}
_BY_DIMENSION = ("trace", "det", "entry", "p_norm", "multinormal", "covariance", "matrix_mean", "vector_of")


def presupposed(claim: Term, given: Sequence[Term]) -> list[Term]:
    """That its quotients, inverses, roots, gradients and projections exist, and that what is ordered is symmetric."""
    smooth = {each.args[0] for each in given if each.op in ("smooth", "differentiable")}
    found = dict.fromkeys(statement(each) for each in _conditions(claim, smooth, set()))
    rules = (part for each in given if each.op == "eq" and each.args[0].sort.is_matrix for part in each.subterms())
    divisors = (part.args[1] for part in rules if part.op in ("div", "matrix_div") and part.args[1].op == "var")
    found |= dict.fromkeys(node("ne", each, 0) for each in divisors)  # a step size such as 1/L
    found |= dict.fromkeys(statement(index >= 0) for index in _past_the_start(claim, given))
    return [each for each in found if each not in given]


def _past_the_start(claim: Term, given: Sequence[Term]) -> list[Term]:
    """The k of a claim about `x[k]` and `x[0]`, where a rule gives the later entries."""
    ruled = {name for each in given if each.op == "forall" for name in each.free}
    entries = [part.args for part in claim.subterms() if part.op == "app" and part.sort.is_matrix]
    started = {sequence for sequence, index in entries if index == ZERO and sequence in ruled}
    return [index for sequence, index in entries if sequence in started and index.op == "var" and index.sort == INTEGER]


def _conditions(term: Term, smooth: set[Term], seen: set[Term]) -> Iterator[Term]:
    if term in seen:
        return
    seen.add(term)
    op, args = term.op, term.args
    for arg in args[:1] if op == "named" else args:
        if arg.op != "lam":
            yield from _conditions(arg, smooth, seen)
            continue
        point, body = (OMEGA, arg(OMEGA)) if arg.data == OUTCOME else open_binder(arg, term.free)
        for inner in _conditions(body, smooth, set()):
            if point not in inner.free or point == OMEGA:
                yield inner
            elif op in ("sum", "matrix_sum", "product", "max_over", "min_over"):
                yield notation.forall(point, inner, where=[args[1] <= point, point <= args[2]])
            elif inner.op == "finite" and inner.args[0].op == "grad" and op not in ("grad", "hessian"):
                yield notation.forall(point, inner)
    exponent = args[1] if op == "matrix_power" else None
    is_negative = exponent is not None and any(part.op == "neg" for part in (exponent, *exponent.args[:1]))
    if op == "inverse" or (is_negative and not exponent.free):  # type: ignore[union-attr]
        yield node("invertible", args[0])
    if op == "matrix_sqrt" or (exponent is not None and any(part.op == "div" for part in exponent.subterms())):
        yield node("psd", args[0])
    if op == "multinormal" and not any(part.op == "identity" for part in args[1].subterms()):
        yield node("psd", args[1])
    if op in _DOMAINS and any(each.sort.is_matrix for each in args[_DOMAINS[op][0]].subterms()):
        yield node(_DOMAINS[op][1], args[_DOMAINS[op][0]], 0)
    if op in ("loewner", "strict_loewner"):
        yield from (node("symmetric", each) for each in args if each.op != "zero")
    if op in ("hessian", "projection", "weighted_norm") or (op in ("grad", "bregman") and args[0] not in smooth):
        yield node("finite", node("grad", args[0], args[2]) if op == "bregman" else term)


def with_dimensions(names: Iterable[Term]) -> set[Term]:
    """The names, and the dimensions in their sorts, which hypotheses may speak of."""
    found = set(names)
    sorts = [each.sort for each in found if each.sort.parts]
    for sort in sorts:
        sorts += sort.parts
    return found | {dimension_token(sort) for sort in sorts if sort.kind == "dimension"}


def notes(inference: Inference, claim: Term) -> list[str]:
    """The sorts that neither a declaration nor a use settles."""
    names = {each.name for each in claim.free}
    guessed = {each.term.name: each.shape.state for each in inference.guessed if each.term.op == "var"}
    return [
        f"{name} as a {'matrix' if all(state) else 'vector'}"
        for name, state in guessed.items()
        if name in names and name[0].isalpha()
    ]


def unmentioned(inference: Inference, unsaid: set[Term]) -> list[str]:
    """A vector of which only formulas speak may be some particular one."""
    names = {each.name for each in unsaid} & {each.term.name for each in inference.guessed if each.term.op == "var"}
    return [f"the text does not say what {name} is" for name in sorted(names)[:1]]


def _is_from_zero(term: Term) -> bool:
    return term.op in ("sum", "matrix_sum", "product", "max_over", "min_over") and term.args[1] == ZERO


def doubts(inference: Inference, claim: Term, free: set[Term]) -> list[str]:
    """`free` are its names, and those that hypotheses tie to them."""
    names = {each.name for each in free}
    present = [each for each in inference.names if each.term.op == "var" and each.term.name in names]
    bound = {part.hint.name for part in claim.subterms() if part.op == "lam" and isinstance(part.hint, Term)}
    guessed = [each for each in inference.unsure if each.term.op == "var" and each.term.name in names | bound]
    found = [f"nothing says whether {each.term.name} is a vector or a matrix" for each in guessed[:1]]
    arrays = {each.label for each in present if each.shape.is_array}
    entries = [each for each in present if not each.shape.is_array and each.label.endswith("_")]
    found += [
        f"{each.term.name} may be an entry of a vector or a matrix"
        for each in entries
        if not arrays.isdisjoint((each.label, each.label[:-1], each.label[:-2]))
    ][:1]
    if inference.reading.document.restricts_arrays and any(each.sort.is_matrix for each in claim.subterms()):
        found.append("the text says something of all its vectors or matrices")
    if any(each.op == "entry" for each in claim.subterms()) and any(map(_is_from_zero, claim.subterms())):
        found.append("its entries may be counted from 0")
    sorts = (part for each in claim.subterms() if each.sort.is_matrix for part in each.sort.parts)
    is_unnamed = any(part.name.startswith(UNNAMED) for part in sorts)
    has_count = any(each.sort.is_numeric and each.name in tuple("dkmnprDKMN") for each in free)
    is_felt = any(part.op in _BY_DIMENSION for part in claim.subterms())
    has_numeral = is_felt and any(part.op in ("entry", "identity") for part in claim.subterms())
    return found + ["the text does not give the dimension"] * (is_unnamed and is_felt and (has_count or has_numeral))
