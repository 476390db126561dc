"""Whether a matrix is symmetric on its face. The language has eigenvalues only of those, and a paper of any."""

from collections.abc import Collection, Iterable

from .....language.terms import Term, conjuncts, node


def said_symmetric(hypotheses: Iterable[Term]) -> set[Term]:
    found: set[Term] = set()
    for each in (part for whole in hypotheses for part in conjuncts(whole)):
        is_covariance = each.op == "eq" and any(side.op == "covariance" for side in each.args)
        found.update(
            each.args[1:]
            if each.op == "eq" and each.args[0].args == each.args[1:] and each.args[0].op == "transpose"
            else ()
        )
        if is_covariance or each.op in ("symmetric", "psd", "pd", "loewner", "strict_loewner"):
            found.update(each.args)
    return found


def is_plainly_symmetric(matrix: Term, said: Collection[Term]) -> bool:
    op, args = matrix.op, matrix.args
    if matrix in said or op in ("identity", "zero", "covariance", "hessian"):
        return True
    if op == "matmul":
        factors = _factors(matrix)
        return all(
            first == node("transpose", last)
            or last == node("transpose", first)
            or (first == last and is_plainly_symmetric(first, said))
            for first, last in zip(factors, reversed(factors), strict=True)
        )
    if op in ("named", "lam", "matrix_sum", "matrix_mean", "inverse", "matrix_power", "matrix_sqrt", "matrix_div"):
        return is_plainly_symmetric(args[0], said)
    is_linear = op in ("matrix_add", "matrix_neg", "scale")
    return is_linear and all(is_plainly_symmetric(each, said) for each in args if each.sort.is_matrix)


def _factors(matrix: Term) -> list[Term]:
    if matrix.op in ("matmul", "scale"):
        return [factor for each in matrix.args if each.sort.is_matrix for factor in _factors(each)]
    return [matrix]
