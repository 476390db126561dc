"""Operator norms, least points, other norms and iterated bounds: each claim is proved, and its near miss is not."""

import pytest

from symbolic_bounds.checking.steps.proving import prove_step
from symbolic_bounds.readers.plain import read_claim

DECLARED = [
    "vector(x, y, z, d), matrix(A, B, d, d), u: sequence(vector(d)), K: vector(d) -> event, integer(k)",
    "F: vector(d) -> vector(d), h: vector(d) -> real",
]
BETWEEN = "symmetric(A); loewner(m*identity(d), A); loewner(A, identity(d)); 0 < m; m < 1"
ONES = "vector_of((i: integer -> 1), d)"
PAIRS = "forall(v: vector(d), forall(w: vector(d), norm(F(v) - F(w)) <= q*norm(v - w)))"
CASES = [
    ("lambda_min(A) >= lambda_min(B) - norm(A-B); symmetric(A); symmetric(B)", "min(B)", "max(B)"),
    (f"norm(identity(d) - A)*norm(x) <= (1-m)*norm(x); {BETWEEN}", "(1-m)", "m"),
    (f"norm(x - A*x) <= (1-m)*norm(x); {BETWEEN}", "(1-m)", "(1-m)**2"),
    ("c*norm(inverse(A)) <= 1; symmetric(A); invertible(A); lambda_min(A) >= c; c > 0", "min", "max"),
    ("norm(A*B - A) <= norm(A)*norm(B - identity(d))", "A*B - A", "A*B + A"),
    ("frobenius(A*B) <= norm(A)*frobenius(B)", "frobenius(B)", "norm(B)"),
    ("inner(x, A*x) <= c*inner(x, x); norm(A) <= c", "c*inner", "c**2*inner"),
    ("x - y = inverse(A)*z; A*x = A*y + z; invertible(A)", "+ z", "- z"),
    (f"inner({ONES}, {ONES}) = d", "= d", "= 1"),
    ("norm(x - z, oo) <= norm(x - y, oo) + norm(z - y, oo)", "z, oo", "z, 1"),
    ("norm(x - y, 1) <= norm(x, 1) + norm(y, 1)", "+ norm", "- norm"),
    ("inner(x - y, z) = c*inner(F(x), z); x = y + c*F(x)", "+ c", "- c"),
    (
        "h(x) <= h(z) + inner(x - y, z - x); convex(h); minimiser(x, (v: vector(d) -> h(v) + norm(v - y)**2/2))",
        "x - y, z",
        "y - x, z",
    ),
    (
        f"norm(u[k] - x) <= q**k*norm(u[0] - x); {PAIRS}; q > 0; F(x) = x; k >= 0; "
        "forall(t: integer, implies(t >= 0, u[t+1] = F(u[t])))",
        "t >= 0",
        "t >= 1",
    ),
    (
        "norm(u[k]) <= R*sqrt(k); u[0] = 0; k >= 1; R > 0; "
        "forall(t: integer, implies(1 <= t <= k, norm(u[t])**2 <= norm(u[t-1])**2 + R**2))",
        "t <= k",
        "t < k",
    ),
    ("abs(inner(A*x, y - z)) <= norm(A)*norm(x)*(norm(y) + norm(z))", "+ norm(z)", "- norm(z)"),
    ("L*norm(x)**2 >= 0; smooth(h, L)", "smooth", "strongly_convex"),
]


def attempt(text, work):
    claim, *given = text.split("; ")
    found = prove_step(read_claim(claim, [*DECLARED, *given]), 60, work=work)
    assert not found.faults
    return found


@pytest.mark.parametrize(("text", "old", "new"), CASES)
def test_a_claim_is_proved_and_its_near_miss_is_not(text, old, new):
    assert attempt(text, 900).proved
    assert old in text
    assert not attempt(text.replace(old, new, 1), 200).proved
