"""(37): what one noisy gradient step tells about the entry that it uses."""

import symbolic_bounds as sb
from symbolic_bounds import E, I, Theorem, equal, finite, gaussian_vector, independent, lam, log, squared_norm, use

from ..duals import d
from ..setting import PAPER, Z, examples, z

(eta, sigma, L), k = sb.reals("eta sigma L"), sb.integer("k")
w = sb.sequence("w")
X, Y = sb.random_sequence("X", latex="W_{t-1}"), sb.random_sequence("Y", latex="W_t")
xi, gradient = sb.random_sequence("xi"), sb.function("g", w.sort, examples, to=w.sort, latex=r"\nabla\ell")
noisy = [
    d >= 1,
    sigma > 0,
    gaussian_vector(xi, 0, 1, d),
    independent(xi, (X, Z)),
    sb.forall((w, z), squared_norm(gradient(w, z), d) <= L**2),
]


def h(vector, given=()):
    return sb.differential_entropy(vector[1:d], given)


def signal(rate):
    """A signal of the Gaussian channel, as a function of the entry and the last iterate."""
    return lam(z, lam(w, lam(k, rate * gradient(w, z)[k])))


def step(identifier, title, given, claim):
    return Theorem(identifier, title, kind="lemma", given=given, claim=claim, grant=False, source=PAPER, tag="37")


a = sb.real("a")
moved = sb.define("V", a, lam(k, a * gradient(X, Z)[k] + sigma * xi[k]), latex="V^{(#1)}")
stepped = lam(k, X[k] - eta * gradient(X, Z)[k] + sigma * xi[k])
update = equal(Y, stepped[1:d])
scaled = sb.named("N", lam(k, sigma * xi[k]))
capacity = d / 2 * log(1 + eta**2 * L**2 / (d * sigma**2))
difference = h(moved(eta), X) - h(scaled)
channel = {"X": Z, "C": X, "N": xi, "sigma": sigma, "d": d}

bound = step(
    "bzv.37.bound",
    "The entropy that a bounded gradient adds to the noise",
    noisy,
    (difference <= capacity) & (h(moved(eta), X) < sb.oo) & finite(h(xi)),
)
strength = squared_norm(signal(eta)(Z, X), d)
weak = bound.have(strength <= eta**2 * L**2)
power = bound.have(E[strength] <= eta**2 * L**2, by=weak)
bound.conclude([use("gaussian_output_entropy", g=signal(eta), P=eta**2 * L**2, **channel), power])
bound.remark("The statement adds that neither entropy is +∞, so that their difference has a meaning.")

equality = step(
    "bzv.37.equality",
    "The information of one step, as a difference of entropies",
    [*noisy, update],
    equal(I(Z, Y, given=X), difference),
)
through = equality.have(
    finite(h(moved(-eta), X)) & equal(I(Z, stepped[1:d], given=X), h(moved(-eta), X) - h(scaled)),
    by=[use("additive_noise", Y=stepped, f=lam(w, w), g=signal(-eta), **channel), use(bound, eta=-eta)],
)
symmetry = use("gaussian_noise_symmetry", g=lam(z, lam(w, gradient(w, z))), a=eta, **channel)
(equality.chain(I(Z, Y, given=X)).eq(h(moved(-eta), X) - h(scaled), by=through).eq(difference, by=[symmetry, through]))

one_step = step("bzv.37", "The information of one step", [*noisy, update], I(Z, Y, given=X) <= capacity)
one_step.conclude([equality, bound])
