"""Normal vectors with any covariance: generating functions and divergences."""

from ...kernel.axioms.normal_vectors import ANDERSON, S, T, d, energy, first, mu, nu, second, t, x
from ...language import notation as n
from ...language.linear.definitions import inner
from ...language.linear.notation import det, inverse, pd, psd, trace
from ...language.notation import E, almost_surely, drawn, equal, exp, finite, forall, log
from ...language.terms import BASE, OMEGA, node
from ...language.theorems import use
from ..arguing import Argument, lemma, same

_generating = exp(inner(t, mu) + inner(t, S * t) / 2)
_gap = mu - nu


@lemma(
    "multinormal_mgf",
    [psd(S)],
    equal(E[exp(inner(t, x)), drawn(x, first)], _generating),
    "the generating function of a normal vector (at one point)",
    ANDERSON,
    "It is the exponential of a quadratic.",
)
def multinormal_mgf(a: Argument) -> None:
    exists = a.search(finite(first))
    every = a.have(forall(t, a.claim), exists, use("multinormal_characterisation", Q=first, mu=mu, S=S))
    a.infer(a.claim, "forall_elim", every, data=[t])


X = n.random("X", x.sort)


@lemma(
    "multinormal_of_mgf",
    [psd(S), forall(t, equal(E[exp(inner(t, X))], _generating))],
    equal(n.law(X), first),
    "uniqueness of generating functions (for a normal vector)",
    ANDERSON,
    "No other law has this generating function.",
)
def multinormal_of_mgf(a: Argument) -> None:
    mean = E[exp(inner(t, x)), drawn(x, n.law(X))]
    moved = a.have(
        same(mean, E[exp(inner(t, X))]), use("pushforward", h=n.lam(x, exp(inner(t, x))), T=n.lam(OMEGA, X), P=BASE)
    )
    each = a.have(equal(mean, _generating), moved, a.search(equal(E[exp(inner(t, X))], _generating)))
    every = a.have(forall(t, each.claim), each, at=t)
    a.through(
        every, a.have(n.implies(every.claim, a.claim), use("multinormal_characterisation", Q=n.law(X), mu=mu, S=S))
    )


@lemma(
    "multinormal_kl",
    [pd(S), pd(T)],
    equal(
        n.KL(first, second),
        (trace(inverse(T) * S) - d + inner(_gap, inverse(T) * _gap) + log(det(T)) - log(det(S))) / 2,
    ),
    "the divergence between normal vectors",
    ANDERSON,
    "The logarithm of the ratio of densities is a quadratic.",
)
def multinormal_kl(a: Argument) -> None:
    ratio, quadratic = n.density(first, second)(x), energy(nu, T) - energy(mu, S)
    laws = [a.search(finite(law)) for law in (first, second)]
    value = equal(ratio, exp(quadratic))
    both = a.have(
        (first << second) & almost_surely(value, drawn(x, second)), use("multinormal_density", mu=mu, nu=nu, S=S, T=T)
    )
    surely = a.have(
        almost_surely(value, drawn(x, first)), *laws, both, use("dominated_null", P=first, R=second, C=n.lam(x, value))
    )
    logs = a.search(almost_surely(same(log(ratio), quadratic), drawn(x, first)), *laws, surely)
    means = [E[body, drawn(x, first)] for body in (log(ratio), quadratic)]
    moved = a.have(
        same(*means), *laws, logs, use("expectation_congruence", f=n.lam(x, log(ratio)), g=n.lam(x, quadratic), P=first)
    )
    defined = a.have(equal(n.KL(first, second), means[0]), *laws, both, use("kl_definition_mean", P=first, Q=second))
    a.infer(a.claim, "order", defined, moved, a.search(equal(means[1], a.claim.args[1])))


alpha, _shifted = n.real("alpha"), node("multinormal", nu, S)
_distance = inner(_gap, inverse(S) * _gap)


@lemma(
    "multinormal_renyi",
    [pd(S), alpha > 0],
    equal(n.renyi(alpha, first, _shifted), alpha * _distance / 2),
    "the Rényi divergence between normal vectors",
    ANDERSON,
    "With one covariance, the logarithm of the ratio of densities is linear.",
)
def multinormal_renyi(a: Argument) -> None:
    ratio, linear = n.density(first, _shifted)(x), energy(nu, S) - energy(mu, S)
    laws, divergence = [a.search(finite(law)) for law in (first, _shifted)], a.claim.args[0]
    density = use("multinormal_density", mu=mu, nu=nu, S=S, T=S)
    both = a.have((first << _shifted) & almost_surely(equal(ratio, exp(linear)), drawn(x, _shifted)), density)
    tilt = alpha * (inverse(S) * _gap)
    constant = exp(alpha * (inner(nu, inverse(S) * nu) - inner(mu, inverse(S) * mu)) / 2)
    bodies = ratio**alpha, constant * exp(inner(tilt, x))
    z = n.real("z")
    raised = a.assuming(equal(z, exp(linear))).search(equal(z**alpha, bodies[1]))
    powers = a.search(almost_surely(same(*bodies), drawn(x, _shifted)), *laws, both, raised)
    means = [E[body, drawn(x, _shifted)] for body in bodies]
    functions = {"f": n.lam(x, bodies[0]), "g": n.lam(x, bodies[1])}
    moved = a.have(same(*means), *laws, powers, use("expectation_congruence", **functions, P=_shifted))
    value = a.search(equal(means[1], exp((alpha - 1) * a.claim.args[1])))
    apart = a.assuming(~equal(alpha, 1))
    definition = use("renyi_definition", alpha=alpha, P=first, Q=_shifted)
    defined = apart.have(equal(exp((alpha - 1) * divergence), means[0]), *laws, both, definition)
    exponentials = apart.infer(equal(defined.claim.args[0], value.claim.args[1]), "order", defined, moved, value)
    r, q = n.extended("r"), n.real("q")
    alike = apart.assuming(equal(exp((alpha - 1) * r), exp((alpha - 1) * q)))
    real = alike.cases(finite(r), [alpha > 1])
    tied = a.assuming(equal(exp(z), exp(q)))
    logs = tied.infer(
        equal(z, log(exp(q))),
        "order",
        a.search(equal(z, log(exp(z)))),
        tied.infer(same(log(exp(z)), log(exp(q))), "congruence", equal(exp(z), exp(q))),
    )
    logs = tied.have(equal(z, q), logs)
    cancelled = alike.have(equal(r, q), real, use(logs, z=(alpha - 1) * r, q=(alpha - 1) * q))
    others = apart.have(a.claim, exponentials, use(cancelled, r=divergence, q=a.claim.args[1]))
    kl = a.search(equal(n.KL(first, _shifted), _distance / 2))
    at_one = a.have(
        equal(n.renyi(1, first, _shifted), n.KL(first, _shifted)), *laws, use("renyi_one", P=first, Q=_shifted)
    )
    one = a.assuming(equal(alpha, 1))
    renamed = one.infer(equal(divergence, n.KL(first, _shifted)), "rewrite", at_one, equal(alpha, 1))
    a.cases(a.claim, [equal(alpha, 1)], one.have(a.claim, renamed, kl), others)
