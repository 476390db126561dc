"""Means of random vectors: each claim is proved, and with one edit it is false and is not."""

from dataclasses import replace

import pytest

from symbolic_bounds import Verdict
from symbolic_bounds.checking.steps.judge import judge
from symbolic_bounds.checking.steps.proving import prove_step
from symbolic_bounds.readers.plain import read_claim

DECLARED = (
    "vector(a, b, z, mu, nu, d), matrix(A, B, S, T, d, d), random_vector(X, Y, G, d), random_matrix(M, d, d), "
    "D: random(sequence(vector(d))), W: random(sequence(vector(d))), R: random(sequence(real)), random(U, V), "
    "integer(n, k), f: vector(d) -> real, function(g)"
)
SPREAD = "E[X] = mu; covariance(X) = S"
NORMAL = "X ~ normal(mu, S)"
NOISE = "E[G | X] = grad(f, X); E[norm(G - grad(f, X))**2] <= s**2"
MARTINGALE = "E[D[t] | D[1:t-1]] = 0; E[norm(D[t])**2] <= s**2"
SAMPLE = "iid(D, n); n >= 1; E[D[1]] = mu; E[norm(D[1] - mu)**2] = s**2"
# The claim and its hypotheses, then the edit.
CASES = [
    ("E[inner(a, X)] = inner(a, mu); E[X] = mu", "(a, mu)", "(b, mu)"),
    ("inner(a, E[X]) = 0; E[inner(a, X)] = 0", "E[inner(a", "E[inner(b"),
    ("E[A*X + b] = A*E[X] + b", "A*E", "transpose(A)*E"),
    ("E[A*M*B] = A*E[M]*B", "A*E[M]*B", "B*E[M]*A"),
    ("E[X - 2*Y] = mu; E[X] = mu; E[Y] = 0", "E[Y] = 0", "E[Y] = nu"),
    ("E[trace(A*M)] = trace(A*E[M])", "(A*E", "(transpose(A)*E"),
    ("covariance(X) = E[X*transpose(X)] - E[X]*transpose(E[X])", "] - E", "] + E"),
    ("covariance(A*X + b) = A*covariance(X)*transpose(A)", "transpose(A)", "A"),
    ("psd(covariance(X))", "psd", "pd"),
    ("trace(covariance(X)) = E[norm(X - E[X])**2]", " - E[X]", ""),
    ("Var(inner(a, X)) = inner(a, S*a); covariance(X) = S", "S*a", "S*S*a"),
    (f"E[inner(X, A*X)] = trace(A*S) + inner(mu, A*mu); {SPREAD}", " + inner(mu, A*mu)", ""),
    ("E[norm(X)**2] = d; covariance(X) = identity(d); E[X] = 0", "E[X] = 0", "E[X] = mu"),
    (f"E[norm(A*(X - z))**2] <= lambda_max(S)*frobenius(A)**2 + norm(A*(mu - z))**2; {SPREAD}", "max", "min"),
    ("E[norm(X - z)**2] = E[norm(X - E[X])**2] + norm(E[X] - z)**2", "+ norm", "- norm"),
    ("norm(E[X]) <= E[norm(X)]", "<=", ">="),
    ("norm(E[X])**2 <= E[norm(X)**2]", "<=", "="),
    ("E[norm(X)] <= s; E[norm(X)**2] <= s**2; s > 0", "<= s;", "<= s/2;"),
    ("E[norm(X - E[X])**2] <= E[norm(X)**2]", "<=", ">="),
    ("E[inner(X, Y)] <= sqrt(E[norm(X)**2])*sqrt(E[norm(Y)**2])", "*sqrt(E[norm(Y)**2])", "*norm(E[Y])"),
    ("E[inner(X, Y)] <= c/2*E[norm(X)**2] + E[norm(Y)**2]/(2*c); c > 0", "(2*c)", "(4*c)"),
    ("E[norm(X + Y)**2] <= 4*s**2; E[norm(X)**2] <= s**2; E[norm(Y)**2] <= s**2", "4*", "2*"),
    ("E[norm(X + Y)**2] = E[norm(X)**2] + E[norm(Y)**2]; independent(X, Y); E[Y] = 0", "independent(X, Y); ", ""),
    ("covariance(X + Y) = covariance(X) + covariance(Y); independent(X, Y)", "(X, Y)", "(X, G)"),
    ("E[M*X] = E[M]*E[X]; independent(M, X)", "(M, X)", "(M, Y)"),
    ("E[sum(D[i], (i, 1, n))/n] = mu; iid(D, n); n >= 1; E[D[1]] = mu", "/n", ""),
    (f"E[norm(sum(D[i], (i, 1, n))/n - mu)**2] = s**2/n; {SAMPLE}", "2/n;", "2/n**2;"),
    (
        "E[norm(sum(D[i], (i, 1, n)))**2] = n*trace(S); iid(D, n); n >= 1; E[D[1]] = 0; covariance(D[1]) = S",
        "] = 0",
        "] = mu",
    ),
    ("covariance(sum(D[i], (i, 1, n))/n) = S/n; iid(D, n); n >= 1; covariance(D[1]) = S", "S/n", "S"),
    (
        "E[norm(z - eta*G - a)**2] <= norm(z - a)**2 - 2*eta*inner(b, z - a) + eta**2*s**2; E[G] = b; "
        "E[norm(G)**2] <= s**2",
        "norm(G)",
        "norm(G - b)",
    ),
    (
        "E[f(z - eta*G)] <= f(z) - eta/2*norm(grad(f, z))**2 + L*eta**2*s**2/2; smooth(f, L); L > 0; "
        "0 < eta <= 1/L; E[G] = grad(f, z); E[norm(G - grad(f, z))**2] <= s**2",
        "1/L",
        "2/L",
    ),
    (
        "E[norm(X - eta*G - z)**2] <= E[norm(X - z)**2] - 2*eta*(E[f(X)] - f(z)) + eta**2*s**2; convex(f); eta > 0; "
        "E[G | X] = grad(f, X); E[norm(G)**2] <= s**2",
        "E[G | X] = grad(f, X)",
        "E[G] = E[grad(f, X)]",
    ),
    (
        "E[f(X - eta*G)] <= E[f(X)] - eta/2*E[norm(grad(f, X))**2] + L*eta**2*s**2/2; smooth(f, L); L > 0; "
        f"0 < eta <= 1/L; {NOISE}",
        "eta/2",
        "eta",
    ),
    (
        "E[norm(W[k+1] - z)**2] <= (1 - eta*m)*E[norm(W[k] - z)**2] + eta**2*s**2; strongly_convex(f, m); m > 0; "
        "eta > 0; minimiser(z, f); W[t+1] = W[t] - eta*D[t]; E[D[t] | W[t]] = grad(f, W[t]); E[norm(D[t])**2] <= s**2",
        "eta*m",
        "3*eta*m",
    ),
    ("E[inner(X, G) | X] = inner(X, E[G | X])", "G) | X] = inner(X, E[G | X])", "G) | Y] = inner(X, E[G | Y])"),
    ("E[A*G + X | X] = A*E[G | X] + X", "+ X |", "+ Y |"),
    ("E[E[G | X]] = E[G]", "= E[G]", "= E[X]"),
    ("E[E[G | X, Y] | X] = E[G | X]", "X, Y]", "Y]"),
    ("E[G | X] = E[G]; independent(G, X)", "(G, X)", "(G, Y)"),
    ("E[inner(X, G)] = 0; E[G | X] = 0", "G | X", "G"),
    ("E[inner(X, G)] = E[inner(X, E[G | X])]", "G | X", "G | Y"),
    ("norm(E[G | X])**2 <= E[norm(G)**2 | X]", "<=", ">="),
    (
        "E[norm(X - eta*G)**2 | X] <= norm(X)**2 - 2*eta*inner(X, A*X) + eta**2*s**2; E[G | X] = A*X; "
        "E[norm(G)**2 | X] <= s**2",
        "**2 | X] <= s",
        "**2] <= s",
    ),
    (f"E[norm(G)**2] <= E[norm(grad(f, X))**2] + s**2; {NOISE}", "+ s", "- s"),
    (f"E[inner(D[k], D[n])] = 0; 1 <= k < n; {MARTINGALE}", "k < n", "k <= n"),
    (f"E[norm(sum(D[i], (i, 1, n)))**2] <= n*s**2; n >= 1; {MARTINGALE}", " | D[1:t-1]", ""),
    (
        "E[sum(R[i], (i, 1, n))**2] = sum(E[R[i]**2], (i, 1, n)); n >= 1; E[R[t] | R[1:t-1]] = 0; E[R[t]**2] <= 1",
        "R[1:t-1]",
        "R[t-1]",
    ),
    ("E[sum(R[i], (i, 1, n))] = 0; n >= 1; E[R[t] | R[1:t-1]] = 0", "]] = 0", "]] <= 0"),
    (
        "E[norm(sum(D[i], (i, 1, n)))**2] = sum(E[norm(D[i])**2], (i, 1, n)); n >= 1; E[norm(D[t])**2] <= 1; "
        "forall(i: integer, forall(j: integer, implies(i != j, E[inner(D[i], D[j])] = 0)))",
        "D[j])] = 0",
        "D[j])] <= 0",
    ),
    (f"E[X] = mu; {NORMAL}", "= mu", "= 0"),
    (f"covariance(X) = S; {NORMAL}", "= S", "= S*S"),
    (f"E[norm(X - mu)**2] = trace(S); {NORMAL}", " - mu", ""),
    (f"E[inner(X - mu, inverse(S)*(X - mu))] = d; {NORMAL}; pd(S)", "inverse(S)", "S"),
    ("E[norm(X)**2] = d*s**2; X ~ normal(0, s**2*identity(d))", "d*s", "s"),
    (f"E[exp(inner(a, X))] = exp(inner(a, mu) + inner(a, S*a)/2); {NORMAL}", "/2", ""),
    (f"A*X + b ~ normal(A*mu + b, A*S*transpose(A)); {NORMAL}", "A*S*transpose(A)", "transpose(A)*S*A"),
    (f"inner(a, X) ~ normal(inner(a, mu), inner(a, S*a)); {NORMAL}; inner(a, S*a) > 0", "(a, mu)", "(b, mu)"),
    (f"X + Y ~ normal(mu + nu, S + T); {NORMAL}; Y ~ normal(nu, T); independent(X, Y)", "; independent(X, Y)", ""),
    (
        "KL(normal(mu, S), normal(nu, T)) = (log(det(T)/det(S)) - d + trace(inverse(T)*S) "
        "+ inner(mu - nu, inverse(T)*(mu - nu)))/2; pd(S); pd(T)",
        "det(T)/det(S)",
        "det(S)/det(T)",
    ),
    ("KL(normal(mu, s**2*identity(d)), normal(nu, s**2*identity(d))) = norm(mu - nu)**2/(2*s**2); s > 0", "2*s", "s"),
    (
        "renyi(alpha, normal(mu, s**2*identity(d)), normal(nu, s**2*identity(d))) <= alpha*c**2/(2*s**2); s > 0; "
        "alpha > 1; norm(mu - nu) <= c",
        "(2*s",
        "(4*s",
    ),
    ("E[norm(A*X + Y)**2] < oo; E[norm(X)**2] < oo; E[norm(Y)**2] <= 1", "E[norm(X)**2]", "E[norm(X)]"),
    ("finite(E[inner(X, Y)]); E[norm(X - z)**2] <= 1; norm(Y) <= 1", "norm(Y) <= 1", "E[norm(Y)] <= 1"),
    ("Pr(norm(X - mu) >= r) <= trace(S)/r**2; E[X] = mu; covariance(X) = S; r > 0", "X - mu", "X"),
    ("f(E[X]) <= E[f(X)]; convex(f); differentiable(f)", "convex(f); ", ""),
    ("E[inner(a, X)**4] = 3*norm(a)**4; X ~ normal(0, identity(d)); norm(a) > 0", "3*", ""),
    ("E[sum(R[i], (i, 1, n)) | R[1:n-1]] = sum(R[i], (i, 1, n-1)); n >= 1; E[R[t] | R[1:t-1]] = 0", "1:n-1", "1:n"),
    ("E[inner(sum(D[i], (i, 1, n-1)), D[n]) | D[1:n-1]] = 0; n >= 2; " + MARTINGALE, "1, n-1", "1, n"),
    (
        "E[exp(c*sum(R[i], (i, 1, n)))] <= exp(c**2/2)*E[exp(c*sum(R[i], (i, 1, n-1)))]; n >= 1; "
        "E[exp(c*R[t]) | R[1:t-1]] <= exp(c**2/2)",
        " | R[1:t-1]",
        "",
    ),
    (
        "E[f(X - eta*G) | X] <= f(X) - eta*norm(grad(f, X))**2 + L*eta**2/2*E[norm(G)**2 | X]; smooth(f, L); "
        "E[G | X] = grad(f, X)",
        "**2/2",
        "**2/4",
    ),
    ("E[norm(G - E[G | X])**2] <= E[norm(G - A*X)**2]; E[norm(X)**2] < oo; E[norm(G)**2] < oo", "A*X", "A*Y"),
    ("trace(transpose(A)*S*A) <= lambda_max(S)*frobenius(A)**2; covariance(X) = S", "max", "min"),
    ("finite(E[X]); E[norm(X)] <= 1", "E[X]", "covariance(X)"),
    ("finite(E[g(U)]); forall(u, 0 <= g(u) <= 1)", " <= 1", ""),
]


def attempt(text, seconds):
    claim, *given = text.split("; ")
    return prove_step(read_claim(claim, [DECLARED, *given]), seconds)


@pytest.mark.parametrize(("text", "old", "new"), CASES, ids=[case[0][:40] for case in CASES])
def test_a_claim_is_proved_and_its_near_miss_is_not(text, old, new):
    found, missed = attempt(text, 30), attempt(text.replace(old, new, 1), 0.15)
    assert old in text and found.proved
    assert not missed.proved and not found.faults and not missed.faults


def test_the_mean_of_a_product_of_matrices_is_granted():
    assert judge(read_claim("E[A*G + X | X] = A*E[G | X] + X", [DECLARED])).verdict == Verdict.PROVED


@pytest.mark.parametrize(("bound", "is_kept"), [("E[U**2] <= c", False), ("E[U] <= c", True), ("E[U**2] >= c", True)])
def test_an_assumed_bound_is_cited_without_the_finiteness_that_it_implies(bound, is_kept):
    step = read_claim(bound, [DECLARED])
    assert step.as_fact().given == step.granted != ()
    assert bool(replace(step, assumed=True).as_fact().given) == is_kept
