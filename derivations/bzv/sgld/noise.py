"""(37): what one noisy gradient step tells about the entry that it uses."""

import symbolic_bounds as sb
from symbolic_bounds import E, I, equal, finite, lam, log, norm, use
from symbolic_bounds import differential_entropy as h

from ..setting import Z, examples, z
from ..stating import lemma

d, (eta, sigma, L) = sb.dimension("d"), sb.reals("eta sigma L")
w = sb.vector("w", d)
X, Y, xi = sb.random("X", w.sort, latex="W_{t-1}"), sb.random("Y", w.sort, latex="W_t"), sb.random("xi", w.sort)
gradient = sb.function("g", w.sort, examples, to=w.sort, latex=r"\nabla\ell")
bounded = sb.forall((w, z), norm(gradient(w, z)) ** 2 <= L**2)
noisy = [sigma > 0, sb.gaussian_vector(xi, 0, 1), sb.independent(xi, (X, Z)), bounded]
updated = [*noisy, equal(Y, X - eta * gradient(X, Z) + sigma * xi)]


def moved(rate):
    return h(rate * gradient(X, Z) + sigma * xi, X)


def channel(fact, rate, **values):
    """A fact on the Gaussian channel, whose signal is a multiple of the gradient."""
    return use(fact, X=Z, C=X, N=xi, sigma=sigma, g=lam(z, lam(w, rate * gradient(w, z))), **values)


capacity, difference = d / 2 * log(1 + eta**2 * L**2 / (d * sigma**2)), moved(eta) - h(sigma * xi)
added = (difference <= capacity) & (moved(eta) < sb.oo) & finite(h(xi))
bound = lemma("bzv.37.bound", "The entropy that a bounded gradient adds to the noise", noisy, added, tag="37")
weak = bound.chain(norm(eta * gradient(X, Z)) ** 2).eq(eta**2 * norm(gradient(X, Z)) ** 2).le(eta**2 * L**2)
power = bound.have(E[norm(eta * gradient(X, Z)) ** 2] <= eta**2 * L**2, by=weak)
bound.conclude([channel("gaussian_output_entropy", eta, P=eta**2 * L**2), power])
bound.remark("The statement adds that neither entropy is +∞, so that their difference has a meaning.")

told = I(Z, Y, given=X)
equality = lemma(
    "bzv.37.equality",
    "The information of one step, as a difference of entropies",
    updated,
    equal(told, difference),
    tag="37",
)
through = equality.have(
    finite(moved(-eta)) & equal(told, moved(-eta) - h(sigma * xi)),
    by=[channel("additive_noise", -eta, Y=Y, f=lam(w, w)), use(bound, eta=-eta)],
)
equality.conclude(use("gaussian_noise_symmetry", X=Z, C=X, N=xi, sigma=sigma, g=lam(z, lam(w, gradient(w, z))), a=eta))

one_step = lemma("bzv.37", "The information of one step", updated, told <= capacity, by=[equality, bound], tag="37")
