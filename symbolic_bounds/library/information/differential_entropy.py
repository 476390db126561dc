"""Differential entropy: conditions, shifts, and the Gaussian as the largest."""

from ...kernel.axioms.declaring import POLYANSKIY
from ...kernel.axioms.differential import h, normal_entropy, of_slots
from ...language import notation as n
from ...language.linear.sequences import squared_norm
from ...language.notation import E, H, equal, finite, oo
from ...language.sorts import space
from ...language.theorems import use
from ..declaring import Lemma

A, B = space("A"), space("B")
X, C, D, f = n.random_sequence("X"), n.random("C", A), n.random("D", B), n.function("f", A, to=B)
d, v = n.integer("d"), n.real("v")

determined = Lemma(
    "entropy_of_function",
    "functional dependence",
    claim=equal(H(f(C), C), 0),
    source=POLYANSKIY,
    intuition="The argument leaves no doubt about the value.",
)

news, is_finer = of_slots("information", (X[1:d],), D, C), equal(of_slots("entropy", C, D), 0)
conditioning = use("differential_conditioning", X=X, C=C, D=D, d=d)

reduces = Lemma(
    "conditioning_reduces_entropy",
    "the fall of entropy under a finer condition",
    given=[d >= 1, is_finer, h(X, C) < oo],
    claim=h(X, D) <= h(X, C),
    source=POLYANSKIY,
    intuition="On average, knowing more never hurts.",
    equality="Given C, the finer condition D is independent of X.",
)
reduces.chain(h(X, D)).eq(h(X, C) - news, by=conditioning).le(h(X, C))

difference = Lemma(
    "information_as_entropies",
    "information as a difference of entropies",
    given=[d >= 1, is_finer, h(X, C) < oo, finite(h(X, D))],
    claim=finite(h(X, C)) & equal(news, h(X, C) - h(X, D)),
    source=POLYANSKIY,
    intuition="Information is the uncertainty that it removes.",
)
fall = difference.have(equal(h(X, D), h(X, C) - news), by=conditioning)
difference.have(finite(h(X, C)) & finite(news), by=fall)

irrelevant = Lemma(
    "differential_independent",
    "the independence of the condition",
    given=[d >= 1, is_finer, equal(news, 0), finite(h(X, C))],
    claim=equal(h(X, D), h(X, C)),
    source=POLYANSKIY,
    intuition="A condition that tells nothing can be dropped.",
)
irrelevant.chain(h(X, D)).eq(h(X, C) - news, by=conditioning).eq(h(X, C))

conditional = Lemma(
    "maximum_entropy_conditional",
    "the maximum-entropy property of the Gaussian (conditional)",
    given=[d >= 1, v > 0, E[squared_norm(X, d)] <= d * v],
    claim=h(X, D) <= normal_entropy,
    source=POLYANSKIY,
    intuition="Among vectors of one power the Gaussian has most entropy, and a condition only lowers it.",
    equality="X is a centred Gaussian vector with variance v, independent of D.",
)
top = conditional.have(h(X) <= normal_entropy, by=use("maximum_entropy", X=X, d=d, v=v))
conditional.have(h(X, D) <= h(X), by=[top, use(reduces.id, X=X, C=(), D=D, d=d)])
