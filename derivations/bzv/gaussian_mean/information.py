"""What the mean of a Gaussian sample tells about the whole sample, and about one entry."""

import symbolic_bounds as sb
from symbolic_bounds import I, Pr, equal, forall, oo, use

from .. import learning, setting
from ..learning import each_entry, i, n
from ..stating import remark
from .error import is_gaussian
from .setting import S, W, information, j, m, normal_sample, sampled, sigma

data, output, w = learning.S[1:n], setting.W, setting.w
rule = sb.function("f", data.sort, to=w.sort)
deterministic = remark(
    "bzv.intro.erm_infinite.repaired",
    "A deterministic output whose law is not purely atomic has infinite information",
    [equal(output, rule(data)), Pr(equal(Pr(equal(w, output), sb.drawn(w, sb.law(output))), 0)) > 0],
    equal(I(data, output), oo),
    by="information_deterministic",
)
deterministic.remark(
    "The second hypothesis says that the output is sometimes a point of mass zero. A unique minimiser is not enough: "
    "an output that copies one fair bit carries log 2."
)

infinite = remark(
    "bzv.mean.infinite", "The mean tells infinitely much about the sample", sampled, equal(I(W, S[1:n]), oo)
)
draws, y = sb.sequence("s", W.sort), sb.real("y")
first_of = sb.lam(draws, sb.summation(draws[j][1], (j, 1, n)) / n)
normal = infinite.have(sb.normal(W[1], m[1], sigma**2 / n), by=["gaussian_coordinate", is_gaussian])
diffuse = infinite.have(forall(y, equal(Pr(equal(W[1], y)), 0)), by=["normal_atomless", normal])
determined = infinite.chain(W[1]).eq(sb.summation(S[j][1], (j, 1, n)) / n).eq(first_of(S[1:n]))
recovered = use("information_atomless", X=S[1:n], Y=W[1], f=first_of)
infinite.chain(I(W, S[1:n])).ge(I(S[1:n], W[1])).eq(oo, by=[recovered, diffuse, determined])

one_of_many = [n >= 2, *normal_sample, *each_entry]
one_entry = remark(
    "bzv.19", "What the mean tells about one entry", one_of_many, equal(I(W, S[i]), information), tag="19"
)
one_entry.chain(I(W, S[i])).eq(I(S[i], W)).eq(information, by=use("gaussian_mean_information", S=S, v=sigma**2))
one_entry.remark("The mean is entry i over n, plus the rest: a Gaussian input in independent Gaussian noise.")
