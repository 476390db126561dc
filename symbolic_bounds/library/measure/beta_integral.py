"""The Beta integral, from a product of two Gamma integrals."""

from ...kernel.axioms.analysis import s, t
from ...kernel.axioms.declaring import RUDIN
from ...language import notation as n
from ...language.notation import (
    Gamma,
    diff,
    equal,
    exp,
    integral,
    lam,
    oo,
)
from ..analysis.integration import substituted
from ..arguing import Argument, lemma, same, use
from .iterated_integrals import exchanged, half_line_axis

x, y, u = n.reals("x y u")


@lemma(
    "beta_integral",
    [s > 0, t > 0],
    equal(n.integral(x ** (s - 1) * (1 - x) ** (t - 1), (x, 0, 1)), Gamma(s) * Gamma(t) / Gamma(s + t)),
    "the Beta integral",
    RUDIN,
    "A product of two Gamma integrals, in the coordinates of their sum and their share.",
)
def beta_integral(proof: Argument) -> None:
    first, second = half_line_axis(y), half_line_axis(u)
    body, odds = y ** (s + t - 1) * u ** (s - 1) * exp(-y * (1 + u)), u ** (s - 1) / (1 + u) ** (s + t)
    swapped = exchanged(proof, body, first, second, proof.assuming(y > 0, u > 0).have(body >= 0))
    over_y = proof.assuming(u > 0).search(equal(first.area(body), Gamma(s + t) * odds))
    over_u = proof.assuming(y > 0).search(equal(second.area(body), Gamma(s) * (y ** (t - 1) * exp(-y))))
    whole = first.area(Gamma(s) * (y ** (t - 1) * exp(-y)))
    sides = [
        proof.have(same(second.area(first.area(body)), second.area(Gamma(s + t) * odds)), over_y, at=u),
        proof.have(same(first.area(second.area(body)), whole), over_u, at=y),
        proof.search(equal(whole, Gamma(s) * Gamma(t))),
    ]
    share, outer = x / (1 - x), lam(u, Gamma(s + t) * odds)
    moved = substituted(proof, outer, share, (0, 1), (0, oo))
    stretched = moved.claim.args[0]
    value = proof.infer(equal(stretched, Gamma(s) * Gamma(t)), "order", moved, swapped, *sides)
    there, scaled = proof.assuming(0 < x, x < 1), 1 / Gamma(s + t) * stretched.args[0](x)
    slope = there.search(equal(diff(share, x), 1 / (1 - x) ** 2))
    alike = proof.have(
        same(proof.claim.args[0], integral(scaled, (x, 0, 1))),
        there.have(equal(scaled, x ** (s - 1) * (1 - x) ** (t - 1)), slope),
        at=x,
    )
    proof.have(proof.claim, value, alike, use("integral_scale", f=stretched.args[0], c=1 / Gamma(s + t), a=0, b=1))
