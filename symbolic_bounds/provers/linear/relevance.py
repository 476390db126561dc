"""The hypotheses that a step about vectors is tried with first. Most such steps are algebra, which the others slow."""

from collections.abc import Iterator, Sequence

from ...kernel.proofs import Proof
from ...language.sorts import INTEGER
from ...language.terms import ONE, Term, conjuncts
from ..core.building import is_matrix_equation
from ..core.context import OBVIOUS, Context
from ..core.instantiation import specialise


def _objects(term: Term) -> set[Term]:
    return {name for name in term.free if not name.sort.is_numeric and name.sort.kind not in ("dimension", "unit")}


def _is_rule(part: Term) -> bool:
    """An equation of matrices other than symmetry, or a statement about all pairs of vectors."""
    is_pairwise = part.op == "lam" and any(each.op == "lam" and each.data.is_vector for each in part.args[0].subterms())
    return (is_pairwise and part.data.is_vector) or (is_matrix_equation(part) and part.args[0].op != "transpose")


def plainest(hypotheses: Sequence[Term], claim: Term) -> list[Term]:
    """Those that bring in no other vector or eigenvalue, and no rule. All, if it has no matrix, or has a law."""
    parts = set(claim.subterms())
    if not any(part.sort.is_matrix for part in parts) or any(part.sort.kind == "law" for part in parts):
        return list(hypotheses)

    def is_plain(hypothesis: Term) -> bool:
        inside = list(hypothesis.subterms())
        has_more = any(part.op == "lambda_max" and part not in parts for part in inside)
        return _objects(hypothesis) <= _objects(claim) and not has_more and not any(map(_is_rule, inside))

    return [each for each in hypotheses if all(map(is_plain, conjuncts(each)))]


def signs_of_bounds(context: Context) -> Iterator[Proof | None]:
    """A bound on the length of every entry of a sequence is not negative, though the text seldom says so."""
    for fact, proof in list(context.known.items()):
        body = fact.args[0].args[0] if fact.op == "forall" and fact.args[0].data == INTEGER else fact
        body = body.args[1] if body.op == "implies" else body
        is_bound = body != fact and body.op == "le" and body.args[0].op in ("norm", "abs") and not body.args[1].loose
        if is_bound and not context.by_sign(body.args[1] >= 0):
            aside = context.child()
            with context.budget.share(30):
                aside.add(specialise(aside, proof, [ONE], OBVIOUS))
            yield aside.by_sign(body.args[1] >= 0)
