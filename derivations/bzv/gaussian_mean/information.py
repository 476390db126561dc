"""What the mean of a Gaussian sample tells about the whole sample, and about one entry."""

import symbolic_bounds as sb
from symbolic_bounds import I, Pr, Theorem, equal, forall, gaussian_vector, lam, oo, summation, use

from .. import setting
from ..duals import d
from ..setting import PAPER, each_entry, i, n
from .setting import S, W, individual, information, j, m, mean, sampled, sigma, whole, z

sample, y = (j, 1, n), sb.real("y")
of_sample = {"S": S, "n": n, "m": m, "v": sigma**2, "d": d}


def claim(identifier, title, given, statement, **options):
    return Theorem(identifier, title, kind="remark", given=given, claim=statement, grant=False, source=PAPER, **options)


data, output, w = setting.S[1:n], setting.W, setting.w
rule = sb.function("f", data.sort, to=w.sort)
deterministic = claim(
    "bzv.intro.erm_infinite.repaired",
    "A deterministic output whose law is not purely atomic has infinite information",
    [equal(output, rule(data)), Pr(equal(Pr(equal(w, output), sb.drawn(w, sb.law(output))), 0)) > 0],
    equal(I(data, output), oo),
    by=use("information_deterministic", X=data, Y=output, f=rule),
)
deterministic.remark(
    "The second hypothesis says that the output is sometimes a point of mass zero. A unique minimiser is not enough: "
    "an output that copies one fair bit carries log 2."
)

infinite = claim("bzv.mean.infinite", "The mean tells infinitely much about the sample", sampled, equal(whole, oo))
draws = sb.sequence("s", z.sort)
first_of = lam(draws, summation(draws[j][1], sample) / n)
gaussian = infinite.have(gaussian_vector(mean, m, sigma**2 / n, d), by=use("gaussian_mean", Y=mean, **of_sample))
diffuse = infinite.have(
    forall(y, equal(Pr(equal(mean[1], y)), 0)),
    by=[use("normal_atomless", X=mean[1], m=m[1], v=sigma**2 / n), gaussian],
)
determined = infinite.have(equal(mean[1], first_of(S[1:n])))
(
    infinite.chain(whole)
    .ge(I(S[1:n], mean[1]), by=infinite.have(equal(mean[1], W[1])))
    .eq(oo, by=[use("information_atomless", X=S[1:n], Y=mean[1], f=first_of), diffuse, determined])
)

one_entry = claim(
    "bzv.19",
    "What the mean tells about one entry",
    [n >= 2, *sampled, *each_entry],
    equal(individual, information),
    tag="19",
)
term = use("gaussian_term_information", Y=mean, c=lam(j, 1 / n), w=1 / n, i=i, **of_sample)
(one_entry.chain(individual).eq(I(S[i], W)).eq(d / 2 * sb.log(1 / n / (1 / n - (1 / n) ** 2)), by=term).eq(information))
one_entry.remark("The mean is entry i over n, plus the rest: a Gaussian input in independent Gaussian noise.")
