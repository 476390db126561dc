"""The Gaussian channel, with vectors for its signal, its noise and its output."""

from ...kernel.axioms.declaring import POLYANSKIY
from ...language import notation as n
from ...language.linear.notation import identity, norm
from ...language.linear.sequences import entries, gaussian_vector, squared_norm
from ...language.notation import E, I, equal, finite, independent, lam, log, oo
from ...language.notation import differential_entropy as h
from ...language.statements import Step
from ...language.terms import Term, TermLike, node
from ...language.theorems import use
from ..declaring import Lemma, directly
from ..information.vector_channels import A, B, C, P, X, a, c, sigma
from ..information.vector_channels import x as point
from .entries import listed
from .names import d, i, x

N, Y = n.random("N", x.sort), n.random("Y", x.sort)
f, g = n.function("f", B, to=x.sort), n.function("g", A, B, to=x.sort)
standard = [gaussian_vector(N, 0, 1), independent(N, (X, C))]
limited = [sigma > 0, *standard, E[norm(g(X, C)) ** 2] <= P]
capacity = d / 2 * log(1 + P / (d * sigma**2))
_LISTED = {"X": X, "C": C, "N": entries(N), "g": lam(point, lam(c, entries(g(point, c)))), "sigma": sigma, "d": d}


def _lemma(name: str, title: str, given: list[Term], claim: Term, intuition: str) -> Lemma:
    return Lemma(name, title, given=given, claim=claim, source=POLYANSKIY, intuition=intuition)


def _same_entropy(proof: Lemma, vector: Term, entry: Term, given: TermLike = ()) -> Step:
    """The entropy of a vector, as that of the sequence with this entry."""
    each = proof.have(n.forall(i, equal(vector[i], entry), where=[1 <= i, i <= d]))
    reason = use("differential_entries", Y=vector, V=lam(i, entry), C=C)
    return proof.have(node("same", h(vector, given), h(lam(i, entry)[1:d], given)), by=directly(each, reason))


def _standard_entries(proof: Lemma) -> list[Step]:
    centre = standard[0].args[1].args[0]
    unit = proof.have(equal(1 * identity(d), identity(d)))
    scaled = proof.have(n.normal(N, centre, 1 * identity(d)), by=directly(unit))
    by_entries = gaussian_vector(entries(N), entries(centre), 1, d)
    known = proof.have(by_entries, by=[scaled, use("isotropic_entries", X=N, m=centre, v=1)])
    shifted = use("gaussian_affine", X=entries(N), Y=entries(N), m=entries(centre), u=lam(i, 0), a=1, v=1, w=1, d=d)
    return [
        proof.have(gaussian_vector(entries(N), 0, 1, d), by=[known, shifted]),
        proof.have(independent(entries(N), (X, C)) & independent(listed(N), (X, C))),
    ]


received, noise = g(X, C) + sigma * N, sigma * N
output = _lemma(
    "gaussian_output_entropy_vector",
    "the maximum-entropy property of the Gaussian (for a vector output)",
    limited,
    finite(h(N)) & finite(h(noise)) & (h(received, C) - h(noise) <= capacity) & (h(received, C) < oo),
    "The output has at most the power of the signal and the noise together.",
)
_strength = squared_norm(entries(g(X, C)), d)
_power = output.have(E[_strength] <= P, by=output.have(equal(_strength, norm(g(X, C)) ** 2), by="norm_entries"))
output.conclude(
    directly(
        *_standard_entries(output),
        _power,
        use("gaussian_output_entropy", **_LISTED, P=P),
        _same_entropy(output, received, g(X, C)[i] + sigma * N[i], C),
        _same_entropy(output, noise, sigma * N[i]),
    )
)

sent = equal(Y, f(C) + g(X, C) + sigma * N)
additive = _lemma(
    "additive_noise_vector",
    "the information through additive noise (for vectors)",
    [sigma > 0, standard[1], sent, finite(h(N)), h(received, C) < oo],
    finite(h(received, C)) & equal(I(X, Y, C), h(received, C) - h(noise)),
    "Once the input is known, only the noise is uncertain.",
)
_each = equal(Y[i], f(C)[i] + g(X, C)[i] + sigma * N[i])
additive.conclude(
    directly(
        additive.have(independent(listed(N), (X, C))),
        additive.have(n.forall(i, _each, where=[1 <= i, i <= d])),
        _same_entropy(additive, received, g(X, C)[i] + sigma * N[i], C),
        _same_entropy(additive, noise, sigma * N[i]),
        use("information_entries", U=X, Y=Y, C=C),
        use("additive_noise", **_LISTED, Y=entries(Y), f=lam(c, entries(f(c)))),
    )
)

channel = _lemma(
    "gaussian_channel_vector",
    "the capacity of the Gaussian channel (for vectors)",
    [*limited, sent],
    I(X, Y, C) <= capacity,
    "Each of the d coordinates is best used with an equal share of the power.",
)
channel.conclude(directly(output.id, additive.id))

plus, minus = (rate * g(X, C) + sigma * N for rate in (a, -a))
symmetric = _lemma(
    "gaussian_noise_symmetry_vector",
    "the symmetry of the noise (for vectors)",
    [*standard, finite(h(minus, C))],
    equal(h(minus, C), h(plus, C)),
    "Negating the output keeps its entropy, and the negated noise has the law of the noise.",
)
symmetric.conclude(
    directly(
        *_standard_entries(symmetric),
        _same_entropy(symmetric, minus, -a * g(X, C)[i] + sigma * N[i], C),
        _same_entropy(symmetric, plus, a * g(X, C)[i] + sigma * N[i], C),
        use("gaussian_noise_symmetry", **_LISTED, a=a),
    )
)
