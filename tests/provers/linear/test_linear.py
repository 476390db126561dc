"""Vectors, matrices and optimisation: each claim is proved, and with one edit it is false and is not."""

from random import Random

import pytest

from symbolic_bounds.checking.steps.proving import prove_step
from symbolic_bounds.numerics.models.trials import Problem
from symbolic_bounds.numerics.search.counterexamples import Search
from symbolic_bounds.readers.plain import read_claim

DECLARED = "vector(x, y, z, w, d), matrix(A, B, d, d), u: sequence(vector(d)), K: vector(d) -> event, integer(T)"
RULE = "u[t+1] = u[t] - eta*grad(f, u[t])"
# The claim and its hypotheses, then the edit.
CASES = [
    ("norm(x-y)**2 = norm(x)**2 - 2*inner(x,y) + norm(y)**2", "- 2*", "+ 2*"),
    ("abs(inner(x,y)) <= norm(x)*norm(y)", "*norm(y)", "*norm(y)/2"),
    ("norm(x - eta*y - z) <= norm(x-z) + eta*norm(y); eta > 0", "eta > 0", "eta < 0"),
    ("norm(x+y)**2 <= (1+s)*norm(x)**2 + (1+1/s)*norm(y)**2; s > 0", "1/s", "s"),
    ("norm(x+y+z)**2 <= 3*(norm(x)**2 + norm(y)**2 + norm(z)**2)", "3*", "2*"),
    ("norm(x-y)**2 <= 4*R**2; norm(x) <= R; norm(y) <= R", "4*", "2*"),
    ("x = y; norm(x-y) = 0", "x-y", "x+y"),
    ("norm(x/norm(x)) = 1; x != 0", "x != 0", "y != 0"),
    ("inner(x,y) <= norm(x,1)*norm(y,oo)", "x,1", "x,oo"),
    ("norm(x,1) <= sqrt(d)*norm(x)", "sqrt(d)*", ""),
    ("-inner(x,y) <= N(x)*M(y); dual_norms(N,M)", "M(y)", "N(y)"),
    ("N(x-z) <= N(y-x) + N(y-z); is_norm(N)", "+ N", "- N"),
    ("inverse(A*B) = inverse(B)*inverse(A); det(A) != 0; det(B) != 0", "(A*B)", "(B*A)"),
    ("inverse(A) - inverse(B) = inverse(A)*(B-A)*inverse(B); invertible(A); invertible(B)", "invertible(B)", "psd(B)"),
    (
        "det(A + x*transpose(y)) = det(A)*(1 + inner(y, inverse(A)*x)); invertible(A)",
        "y, inverse(A)*x",
        "x, inverse(A)*y",
    ),
    ("inner(x, inverse(A + x*transpose(x))*x) = h/(1+h); h = inner(x, inverse(A)*x); pd(A)", "1+h", "1-h"),
    ("x = inverse(A)*y; A*x = y; invertible(A)", "A*x", "transpose(A)*x"),
    ("norm(A*x) = norm(x); transpose(A)*A = identity(d)", "transpose(A)*A", "A*A"),
    ("psd(transpose(B)*A*B); psd(A)", "transpose(B)", "B"),
    ("pd(A + x*transpose(x)); pd(A)", "A + ", "A - "),
    ("det(A) > 0; pd(A)", "pd", "psd"),
    ("trace(A*B) <= lambda_max(A)*trace(B); symmetric(A); psd(B)", "psd", "symmetric"),
    ("loewner(inverse(B), inverse(A)); pd(A); loewner(A,B)", "(A,B)", "(B,A)"),
    ("det(A) <= det(B); pd(A); loewner(A,B)", "pd(A)", "symmetric(A)"),
    ("inner(x, A*x) >= lambda_min(A)*norm(x)**2; symmetric(A)", "min", "max"),
    ("lambda_max(A+B) <= lambda_max(A) + lambda_max(B); symmetric(A); symmetric(B)", "<=", ">="),
    ("lambda_max(inverse(A)) = 1/lambda_min(A); pd(A)", "1/lambda_min", "1/lambda_max"),
    ("lambda_max(A) <= trace(A); psd(A)", "psd", "symmetric"),
    ("norm(A*x + y) <= r*norm(x) + norm(y); norm(A) <= r", "norm(A)", "det(A)"),
    ("norm(A*B) <= norm(A)*norm(B)", "<=", "="),
    ("norm(sqrt(A)*x)**2 = inner(x, A*x); psd(A)", "sqrt(A)", "A"),
    ("inner(x,y) <= weighted_norm(x,A)*weighted_norm(y,inverse(A)); pd(A)", "inverse(A)", "A"),
    ("log(det(A)) <= d*log(trace(A)/d); pd(A)", "d*log", "log"),
    ("norm(sum(u[t], (t,1,T))) <= sum(norm(u[t]), (t,1,T))", "<=", ">="),
    ("trace(sum(u[t]*transpose(u[t]), (t,1,T))) = sum(norm(u[t])**2, (t,1,T))", "**2", ""),
    ("sum(u[t+1] - u[t], (t,1,T)) = u[T+1] - u[1]; T >= 1", "u[T+1]", "u[T]"),
    ("trace(A*B) = sum(sum(A[i,j]*B[j,i], (j,1,d)), (i,1,d))", "B[j,i]", "B[i,j]"),
    ("inner(x,y) <= norm(x,p)*norm(y,q); p > 1; q > 1; 1/p + 1/q = 1", "= 1", "= 1/2"),
    ("inner(x, inverse(transpose(A)*A + c*identity(d))*x) <= norm(x)**2/c; c > 0", "transpose(A)*A", "A*A"),
    ("u[T+1] = u[1] - eta*sum(grad(f,u[t]), (t,1,T)); T >= 0; " + RULE, "(t,1,T)", "(t,0,T)"),
    (
        "pd(V[T]); V: sequence(matrix(d,d)); V[0] = identity(d); V[t] = V[t-1] + x*transpose(x); T >= 0",
        "] + x",
        "] - x",
    ),
    ("f(sum(u[t], (t,1,T))/T) <= sum(f(u[t]), (t,1,T))/T; convex(f); T >= 1", "convex(f)", "smooth(f,1)"),
    ("f(y) >= f(x) + inner(w, y-x) + mu/2*norm(y-x)**2; strongly_convex(f,mu); subgradient(w,f,x)", "mu/2", "mu"),
    ("f(y) >= f(x) + inner(grad(f,x), y-x); convex(f)", "grad(f,x)", "grad(f,y)"),
    ("f((x + 2*y)/3) <= (f(x) + 2*f(y))/3; convex(f)", "x + 2*y", "2*x + y"),
    ("inner(grad(f,x) - grad(f,y), x-y) >= mu*norm(x-y)**2; strongly_convex(f,mu)", "mu*", "2*mu*"),
    (f"f(u[k+1]) <= f(u[k]) - eta/2*norm(grad(f,u[k]))**2; smooth(f,L); L > 0; 0 < eta <= 1/L; {RULE}", "1/L", "2/L"),
    ("norm(grad(f,x))**2 <= 2*L*(f(x) - f(z)); smooth(f,L); L > 0; minimiser(z,f)", "2*L", "L"),
    ("f(x) - f(z) >= mu/2*norm(x-z)**2; strongly_convex(f,mu); minimiser(z,f)", "minimiser(z", "minimiser(y"),
    ("norm(x - grad(f,x)/L - y + grad(f,y)/L) <= norm(x-y); convex(f); smooth(f,L); L > 0", "convex(f); ", ""),
    ("norm(y) <= G; lipschitz(f,G); G > 0; subgradient(y,f,x)", "(y,f,x)", "(x,f,y)"),
    ("norm(projection(K,x) - y) <= norm(x-y); convex_set(K); y in K", "y in K", "z in K"),
    ("inner(grad(f,x), y-x) >= 0; convex_set(K); y in K; minimiser(x,f,K)", "convex_set(K); ", ""),
    ("grad((v: vector(d) -> norm(A*v - y)**2/2), x) = transpose(A)*(A*x - y)", "transpose(A)", "A"),
    ("hessian((v: vector(d) -> exp(inner(y,v))), x) = exp(inner(y,x))*y*transpose(y)", "transpose(y)", "transpose(x)"),
]


def attempt(text, seconds):
    claim, *given = text.split("; ")
    return prove_step(read_claim(claim, [DECLARED, *given]), seconds)


@pytest.mark.parametrize(("text", "old", "new"), CASES, ids=[case[0][:40] for case in CASES])
def test_a_claim_is_proved_and_its_near_miss_is_not(text, old, new):
    found, missed = attempt(text, 30), attempt(text.replace(old, new, 1), 0.2)
    assert old in text and found.proved
    assert not missed.proved and not found.faults and not missed.faults


def random_claim(random):
    """Each pair of forms is related for some of the parts that are put in, and not for others."""
    square = lambda: random.choice(["A", "B", "transpose(A)", "(A*B)", "(A + B)", "(2*B)", "identity(d)"])  # noqa: E731
    M, N = square(), square()
    a, b = (random.choice(["x", "y", "(x + y)", f"({square()}*x)", "(x - 2*z)"]) for _ in "ab")
    forms = [
        f"trace({M}*{N}) = trace({random.choice([N, f'transpose({N})'])}*{M})",
        f"inner({a}, {M}*{b}) = inner({random.choice([M, f'transpose({M})'])}*{a}, {b})",
        f"det({M}*{N}) = det({M})*det({random.choice([N, 'A'])})",
        f"({M} + {N})**2 = {M}**2 + 2*{M}*{N} + {N}**2",
        f"norm({a} + {b})**2 <= {random.choice('12')}*(norm({a})**2 + norm({b})**2)",
        f"inner({a}, {M}*{b}) <= norm({random.choice([M, N])})*norm({a})*norm({b})",
        f"psd({random.choice([M, f'transpose({M})'])}*{M})",
    ]
    return random.choice(forms)


def test_no_random_claim_is_both_proved_and_refuted():
    random, seen = Random(0), set()
    for _ in range(30):
        step = read_claim(random_claim(random), [DECLARED])
        found = Search(Problem(step.hypotheses, step.claim)).screen(30)
        seen.add((prove_step(step, 60, work=300).proved, found.counterexample is not None))
    assert (True, True) not in seen
    assert {(True, False), (False, True)} <= seen


@pytest.mark.parametrize("claim", ["finite(norm(grad(f, x)))", "norm(grad(f, x)) < oo"])
def test_a_gradient_is_not_granted_where_its_existence_is_the_claim(claim):
    assert not prove_step(read_claim(claim, [DECLARED, "f: vector(d) -> real", "convex(f)"]), 60, work=300).proved
    assert prove_step(read_claim(claim, [DECLARED, "f: vector(d) -> real", "smooth(f, L)"]), 60, work=300).proved
