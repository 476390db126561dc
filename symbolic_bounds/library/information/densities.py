"""A density is determined by its expectations; and data processing through a function, with or without noise."""

from ...kernel.axioms.declaring import FOLLAND, POLYANSKIY
from ...language import notation as n
from ...language.notation import KL, E, drawn, equal, finite, forall, independent, indicator, lam, law
from ...language.sorts import space
from ...language.terms import BASE, Term, node
from ...language.theorems import use
from ..declaring import Lemma, directly

A, B = space("A"), space("B")
U, V, rho = n.random("U", A), n.random("V", B), n.function("rho", A)
P, Q, x, y = n.distribution("P", A), n.distribution("Q", A), n.point("x", A), n.point("y", B)


def _lemma(name: str, title: str, given: list[Term], claim: Term, intuition: str, source: str = POLYANSKIY) -> Lemma:
    return Lemma(name, title, given=given, claim=claim, source=source, intuition=intuition)


_ratio = n.density(P, Q)(x)


def _mean(body: Term, under: Term = Q) -> Term:
    return E[body, drawn(x, under)]


_above = indicator(_ratio > rho(x))
recognised = _lemma(
    "density_unique",
    "uniqueness of the density",
    [P << Q, forall(x, rho(x) >= 0), equal(_mean(rho(x)), 1), equal(_mean(_above, P), _mean(_above * rho(x)))],
    n.almost_surely(equal(_ratio, rho(x)), drawn(x, Q)),
    "Where the density is above ρ it would give more mass than ρ does; and the two have the same total.",
    FOLLAND,
)
_weighted = recognised.have(
    node("same", _mean(_above, P), _mean(_above * _ratio)), by=directly(use("change_of_measure", f=lam(x, _above), R=Q))
)
_mass = recognised.have(equal(_mean(_ratio), 1), by=directly("density_mass_dominated"))
_excess = _above * _ratio - _above * rho(x)
_none = recognised.have(equal(_mean(_excess), 0), by=[_weighted, _mass])
_small = recognised.have(
    n.almost_surely(equal(_excess, 0), drawn(x, Q)), by=directly(_none, use("expectation_zero", f=lam(x, _excess), P=Q))
)
_under = recognised.have(n.almost_surely(rho(x) - _ratio >= 0, drawn(x, Q)), by=_small)
_even = recognised.have(equal(_mean(rho(x) - _ratio), 0), by=_mass)
recognised.conclude(directly(_under, _even, use("expectation_zero", f=lam(x, rho(x) - _ratio), P=Q)))

R, ratio = n.distribution("Q", B), n.function("rho", A, B)
_copies, _law = drawn((x, y), P * R), law(U, V)
_exceeds = lam(x, lam(y, indicator(n.density(_law, P * R)(x, y) > ratio(x, y))))
information = _lemma(
    "information_of_density",
    "information as the divergence of a density",
    [
        equal(law(U), P),
        equal(law(V), R),
        finite(n.I(U, V)),
        forall((x, y), ratio(x, y) >= 0),
        equal(E[ratio(x, y), _copies], 1),
        equal(E[_exceeds(U, V)], E[_exceeds(x, y) * ratio(x, y), _copies]),
    ],
    equal(n.I(U, V), E[n.xlogx(ratio(x, y)), _copies]),
    "A function that reweights independent copies into the pair is the density of the joint law.",
    FOLLAND,
)
_dominated = information.have(_law << P * R, by=directly(use("information_dominated", X=U, Y=V)))
_pushed = information.have(
    equal(E[_exceeds(x, y), drawn((x, y), _law)], E[_exceeds(x, y) * ratio(x, y), _copies]),
    by=directly(use("pushforward", h=lam((x, y), _exceeds(x, y)), T=(U, V), P=BASE)),
)
_both = n.point("p", (P * R).sort.domain)
_agree = use("density_unique", P=_law, Q=P * R, rho=lam((x, y), ratio(x, y)))
(
    information.chain(n.I(U, V))
    .eq(KL(_law, P * R), by=directly(use("information_as_divergence", X=U, Y=V)))
    .eq(
        E[n.xlogx(n.density(_law, P * R)(x, y)), _copies],
        by=directly(_dominated, use("kl_definition", P=_law, Q=P * R)),
    )
    .eq(
        information.claim.args[1],
        by=directly(_dominated, _pushed, _agree, use("kl_definition", P=_law, Q=P * R), at=_both),
    )
)

test = _lemma(
    "density_event",
    "the range of an indicator",
    [],
    forall((x, y), finite(_exceeds(x, y)))
    & forall((x, y), _exceeds(x, y) >= 0)
    & forall((x, y), (0 <= _exceeds(x, y)) & (_exceeds(x, y) <= 1)),
    "A density is finite, so it can be compared with any function.",
    FOLLAND,
)

C = space("C")
N, T, mix = n.random("N", C), n.function("T", A), n.function("T", A, C)
reduced = _lemma(
    "processed_information",
    "data processing (for mutual information)",
    [],
    n.I(T(U), V) <= n.I(V, U),
    "A function of a variable tells no more than the variable.",
)
blurred = _lemma(
    "processed_with_noise",
    "data processing (with independent noise)",
    [independent((U, V), N)],
    n.I(mix(U, N), V) <= n.I(U, V),
    "Independent noise brings no news.",
)
mutual = _lemma(
    "symmetric_information",
    "the symmetry of mutual information",
    [],
    equal(n.I(U, V), n.I(V, U)),
    "Each variable tells as much of the other.",
)
