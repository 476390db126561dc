"""The arguments and results of the operators on vectors and matrices."""

from collections.abc import Sequence

from .sorts import INTEGER, OUTCOME, PROPOSITION, UNIT, VALUE, Sort, carrier, is_space, law_sort, matrix_sort

# What a scalar operator means when it is written on matrices. The names differ, so no scalar rule can mistake them.
OVERLOADS = {
    "add": ("matrix_add",),
    "neg": ("matrix_neg",),
    "mul": ("matmul", "scale"),
    "div": ("matrix_div",),
    "pow": ("matrix_power",),
    "sqrt": ("matrix_sqrt",),
    "sum": ("matrix_sum",),
    "E": ("matrix_mean",),
    "condexp": ("matrix_condexp",),
    "normal": ("multinormal",),
    "convex": ("convex_function",),
    "eq": ("eq",),
    "ne": ("ne",),
}
SCALAR_FORMS = {new: op for op, names in OVERLOADS.items() for new in names if new != op}


def _maps(function: Sort, domain: Sort) -> bool:
    return function.kind == "function" and function.domain == domain


def _is_objective(sort: Sort) -> bool:
    return sort.kind == "function" and sort.domain.is_vector and sort.result.is_numeric


def _is_set(sort: Sort) -> bool:
    return sort.kind == "function" and sort.domain.is_vector and sort.result == PROPOSITION


def _of_matrices(op: str, sorts: Sequence[Sort]) -> Sort | None:
    match op, sorts:
        case "matrix_add", [a, b] if a == b:
            return a
        case "matrix_neg", [a]:
            return a
        case "matrix_div", [a, c] if c.is_numeric:
            return a
        case "matmul", [a, b] if b.is_matrix and a.columns == b.rows:
            return VALUE if a.rows == b.columns == UNIT else matrix_sort(a.rows, b.columns)
        case "transpose", [a]:
            return matrix_sort(a.columns, a.rows)
        case "matrix_power", [a, k] if a.is_square and k.is_numeric:
            return a
        case "inverse" | "matrix_sqrt", [a] if a.is_square:
            return a
        case "trace" | "det" | "lambda_max" | "lambda_min", [a] if a.is_square:
            return VALUE
        case "inner", [a, b] if a == b:
            return VALUE
        case "norm" | "operator_norm", [_]:
            return VALUE
        case "p_norm", [x, p] if x.is_vector and p.is_numeric:
            return VALUE
        case "weighted_norm", [x, a] if x.is_vector and a == matrix_sort(x.rows, x.rows):
            return VALUE
        case "entry", [a, *at] if len(at) == 2 - a.parts.count(UNIT) and all(index.is_numeric for index in at):
            return VALUE
        case "symmetric" | "psd" | "pd" | "invertible", [a] if a.is_square:
            return PROPOSITION
        case "loewner" | "strict_loewner", [a, b] if a.is_square and a == b:
            return PROPOSITION
        case "multinormal", [mean, a] if mean.is_vector and a == matrix_sort(mean.rows, mean.rows):
            return law_sort(mean)
    return None


def _of_objective(op: str, space: Sort, others: Sequence[Sort]) -> Sort | None:
    """The operators whose first argument is a real function of a vector."""
    match op, others:
        case "convex_function" | "differentiable" | "is_norm", []:
            return PROPOSITION
        case "strongly_convex" | "smooth" | "lipschitz", [c] if c.is_numeric:
            return PROPOSITION
        case "dual_norms", [g] if _is_objective(g) and g.domain == space:
            return PROPOSITION
        case "grad" | "hessian", [x] if x == space:
            return space if op == "grad" else matrix_sort(space.rows, space.rows)
        case "bregman", [x, y] if x == y == space:
            return VALUE
    return None


def linear_sort(op: str, sorts: Sequence[Sort]) -> Sort | None:
    match op, sorts:
        case "dimension", [d] if d.kind == "dimension":
            return INTEGER
        case "identity", [d] if d.kind == "dimension":
            return matrix_sort(d, d)
        case "zero", [m, n] if {m.kind, n.kind} in ({"dimension"}, {"dimension", "unit"}):
            return matrix_sort(m, n)
        case "vector_of", [f, d] if _maps(f, INTEGER) and f.result.is_numeric and d.kind == "dimension":
            return matrix_sort(d, UNIT)
        case "scale", [c, a] if c.is_numeric and a.is_matrix:
            return a
        case "matrix_sum", [f, a, b] if _maps(f, INTEGER) and f.result.is_matrix and a.is_numeric and b.is_numeric:
            return f.result
        case "matrix_mean", [f, law] if law.kind == "law" and _maps(f, law.domain) and f.result.is_matrix:
            return f.result
        case "covariance", [f, law] if law.kind == "law" and _maps(f, law.domain) and f.result.is_vector:
            return matrix_sort(f.result.rows, f.result.rows)
        case "matrix_condexp", [f, g, at] if _maps(f, at) and _maps(g, at) and at == OUTCOME:
            return f.result if f.result.is_matrix and is_space(carrier(g.result)) else None
        case "subgradient", [g, f, x] if _is_objective(f) and g == x == f.domain:
            return PROPOSITION
        case "minimiser", [x, f, *within] if _is_objective(f) and x == f.domain:
            return PROPOSITION if len(within) < 2 and all(_is_set(k) and k.domain == x for k in within) else None
        case "convex_set", [k] if _is_set(k):
            return PROPOSITION
        case "projection", [k, x] if _is_set(k) and k.domain == x:
            return x
        case _, [f, *others] if _is_objective(f):
            return _of_objective(op, f.domain, others)
        case _, [a, *_] if a.is_matrix:
            return _of_matrices(op, sorts)
    return None
