"""Events of given probability, ghost samples, fair signs and "for all laws": each step, and its near misses."""

import pytest

from symbolic_bounds.checking.results import Options
from symbolic_bounds.checking.steps.judge import judge
from symbolic_bounds.checking.steps.proving import prove_step
from symbolic_bounds.provers import order
from symbolic_bounds.provers.sums import class_means, ghosts, good_events, symmetry
from symbolic_bounds.readers.plain import read_claim

LOSS = "finite_set(G); function(l); forall((g, z), 0 <= l(g, z) <= 1)"
PAIR = f"{LOSS}; random(Z, W, s); rademacher(s); independent(Z, W, s); law(Z) = law(W)"
SIGNS = "integer(n); n >= 1; iid(s, n); rademacher(s[1])"
APART, COPIES = "independent(Z[1:n], W[1:n], s[1:n])", "law(Z[1]) = law(W[1])"
SAMPLES = f"{LOSS}; {SIGNS}; iid(Z, n); iid(W, n); {APART}; {COPIES}"
CLASS = SAMPLES.replace("finite_set(G)", "G: set(real)")
GOOD = "random(U, V, D); D <= U + V; Pr(U <= a) >= 1 - delta/2; Pr(V <= b) >= 1 - delta/2"
REGRET = "random(R); 0 <= R <= T; b >= 0; Pr(R <= b) >= 1 - delta"
LAWS = "space(W); P: law(W); g: W -> real; forall(w: W, abs(g(w)) <= 1)"


def worst(term, extreme="max"):
    return f"E[{extreme}(sum({term}, (i, 1, n))/n, g in G)]"


GAP, BIASED = "l(g, W[i]) - l(g, Z[i])", "Pr(s[1] = 1) = 2/3"
DEVIATION = "E[max(E[l(g, Z[1])] - sum(l(g, Z[i]), (i, 1, n))/n, g in G)]"
ONE_PAIR = "E[max(l(g, W) - l(g, Z), g in G)] = E[max(s*(l(g, W) - l(g, Z)), g in G)]"
# A claim, its hypotheses, and the replacements in either of them that each make it false.
STEPS = [
    ("Pr(D <= a + b) >= 1 - delta", GOOD, [("b) >= 1 - delta/2", "b) >= 1 - delta"), ("D <= U", "D >= U")]),
    ("Pr(U > a or V > b) <= delta", GOOD, [("<= delta", "<= delta/2")]),
    ("E[R] <= b + delta*T", REGRET, [("delta*T", "delta"), ("b >= 0", "b >= -1")]),
    ("E[R] <= b + 1", "random(R); 0 <= R <= T; b >= 0; T > 0; Pr(R > b) <= 1/T", [("1/T", "2/T")]),
    ("law(-s) = law(s)", "random(s); rademacher(s)", [("rademacher(s)", "law(s) = law(s*s)")]),
    ("law(W, Z) = law(Z, W)", PAIR, [("independent(Z, W, s)", "independent(Z, s)")]),
    (ONE_PAIR, PAIR, [("independent(Z, W, s)", "independent(Z, W)"), ("; law(Z) = law(W)", "")]),
    (
        f"{worst(GAP)} = {worst(f's[i]*({GAP})')}",
        SAMPLES,
        [
            (APART, "independent((Z[1:n], W[1:n]), s[1:n])"),
            (APART, "independent(Z[1:n], W[1:n])"),
            (COPIES, "n >= 1"),
            (") - l(g, Z[i]", ") + l(g, Z[i]"),
            ("(i, 1, n)", "(i, 1, n + 1)"),
        ],
    ),
    (f"{worst(GAP, 'sup')} = {worst(f's[i]*({GAP})', 'sup')}", CLASS, [(COPIES, "n >= 1")]),
    (
        f"{worst('-s[i]*l(g, Z[i])')} = {worst('s[i]*l(g, W[i])')}",
        SAMPLES,
        [("rademacher(s[1])", f"abs(s[1]) = 1; {BIASED}"), (APART, "independent(W[1:n], s[1:n])")],
    ),
    (f"{DEVIATION} <= {worst(GAP)}", SAMPLES, [(APART, "independent(Z[1:n], s[1:n])"), (COPIES, "n >= 1")]),
    (
        "E[max(E[l(g, y), y ~ P] - l(g, x), g in G), x ~ P] <= E[max(l(g, y) - l(g, x), g in G), (x, y) ~ P*P]",
        f"{LOSS}; distribution(P, Q)",
        [("P*P", "P*Q")],
    ),
    ("sup(E[l(g, Z[1])], g in G) <= E[sup(l(g, Z[1]), g in G)]", CLASS, [("sup(l(g, Z[1])", "sup(l(g, Z[1])/2")]),
    (
        "sup(sum(l(g, i) + l(g, -i), (i, 1, n)), g in G) <= sup(sum(l(g, i), (i, 1, n)), g in G) + n",
        CLASS,
        [("G) + n", "G) + n/2")],
    ),
    (
        "E[abs(sum(s[i]*a[i], (i, 1, n)))] <= sqrt(sum(a[i]**2, (i, 1, n)))",
        f"{SIGNS}; sequence(a)",
        [("<= sqrt", "<= 1/2*sqrt"), ("iid(s, n)", "iid(s, 1)")],
    ),
]
MISSES = [(claim.replace(*edit), given.replace(*edit)) for claim, given, edits in STEPS for edit in edits]


def read(claim, given):
    return read_claim(claim, given.split("; "))


@pytest.mark.parametrize(("claim", "given"), [step[:2] for step in STEPS])
def test_the_step_is_proved(claim, given):
    attempt = prove_step(read(claim, given), 60)
    assert attempt.proof is not None
    assert not attempt.faults


@pytest.mark.parametrize(("claim", "given"), MISSES)
def test_a_near_miss_is_not(claim, given, monkeypatch):
    """With the routine methods and these alone, since a full search that fails is long."""
    ours = {module.__name__ for module in (class_means, ghosts, good_events, symmetry)}
    methods = [(level, run) for level, run in order.STRATEGY.methods if level < order.SEARCH or run.__module__ in ours]
    monkeypatch.setattr("symbolic_bounds.checking.steps.proving.STRATEGY", order.STRATEGY._replace(methods=methods))
    attempt = prove_step(read(claim, given), 0.5)
    assert attempt.proof is None
    assert not attempt.faults


@pytest.mark.parametrize(
    ("claim", "given", "verdict"),
    [
        ("forall(Q: law(W), E[g(w), w ~ Q] <= KL(Q, P) + log(E[exp(g(w)), w ~ P]))", LAWS, "proved"),
        ("forall(Q: law(W), E[g(w), w ~ Q] <= KL(Q, P) + E[g(w), w ~ P])", LAWS, "refuted"),
        ("E[g(w), w ~ P] <= KL(P, P) + c", f"{LAWS}; forall(Q: law(W), E[g(w), w ~ Q] <= KL(Q, P) + c)", "proved"),
    ],
)
def test_for_all_laws(claim, given, verdict):
    assert judge(read(claim, given), Options(timeout=60)).verdict.value == verdict


def test_a_hypothesis_on_all_laws_is_not_taken_as_met():
    """It forces c >= 0, which no model that ignored it would respect."""
    step = read("c >= 0", "space(W); P: law(W); forall(Q: law(W), KL(Q, P) + c >= 0)")
    assert judge(step, Options(timeout=1)).verdict.value != "refuted"
