"""What the mean of a Gaussian sample tells about the whole sample, and about one entry."""

import symbolic_bounds as sb
from symbolic_bounds import I, Pr, Theorem, equal, forall, gaussian_vector, if_else, indicator, lam, oo, summation, use

from . import setting
from .duals import d
from .gaussian_mean_setting import S, W, individual, information, j, k, m, mean, sampled, sigma, whole, z
from .setting import PAPER, each_entry, i, n

sample, y = (j, 1, n), sb.real("y")
of_sample = {"S": S, "n": n, "m": m, "v": sigma**2, "d": d}


def claim(identifier, title, given, statement, **options):
    return Theorem(identifier, title, kind="remark", given=given, claim=statement, grant=False, source=PAPER, **options)


def each(statement):
    return forall(k, statement, where=[1 <= k, k <= d])


def mean_is_gaussian(theorem):
    return theorem.have(gaussian_vector(mean, m, sigma**2 / n, d), by=use("gaussian_mean", Y=mean, **of_sample))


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
diffuse = infinite.have(
    forall(y, equal(Pr(equal(mean[1], y)), 0)),
    by=[use("normal_atomless", X=mean[1], m=m[1], v=sigma**2 / n), mean_is_gaussian(infinite)],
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
chosen = indicator(equal(j, i))
weight = lam(j, (1 - chosen) / n)
# Written in the two slices around entry i, so that it is plainly a function of the other entries.
other = if_else(j < i, draws[1 : i - 1][j][k], if_else(j > i, draws[i + 1 : n][j - i][k], 0)) / n
others, weighted = summation(other, sample), summation(weight[j] * draws[j][k], sample)
rest = sb.named("rest", lam(draws, lam(k, others))(S), latex="R")
centre, variance = lam(k, summation(weight[j], sample) * m[k]), (n - 1) * sigma**2 / n**2
term = equal(other, weight[j] * draws[j][k])
cases = [one_entry.have(term, given=case) for case in ([1 <= j, j < i], [equal(j, i)], [i < j, j <= n])]
termwise = one_entry.have(term, given=[1 <= j, j <= n], by=[use("cases", on=j < i), use("cases", on=i < j), *cases])
summed = one_entry.have(equal(others, weighted), by=termwise)
own = summation(chosen * draws[j][k], sample)
alone = one_entry.have(equal(own, draws[i][k]), by=use("sum_single", u=own.args[0], j=i, m=1, n=n))
split = (
    one_entry.chain(summation(draws[j][k], sample) / n)
    .eq(own / n + weighted)
    .eq(draws[i][k] / n + others, by=[alone, summed])
    .conclude()
)
squares = (
    one_entry.chain(summation(weight[j] ** 2, sample))
    .eq(summation(1 / n**2 - chosen / n**2, sample))
    .eq((n - summation(chosen, sample)) / n**2)
    .eq((n - 1) / n**2, by=use("sum_single", u=lam(j, chosen), j=i, m=1, n=n))
    .conclude()
)
is_weighted = one_entry.have(each(equal(rest[k], summation(weight[j] * S[j][k], sample))), by=summed)
is_split = one_entry.have(each(equal(mean[k], S[i][k] / n + rest[k])), by=split)
combination = use("gaussian_combination", c=weight, Y=rest, u=centre, w=variance, **of_sample)
noise = one_entry.have(gaussian_vector(rest, centre, variance, d), by=[combination, is_weighted, squares])
around = one_entry.have(sb.independent((S[1 : i - 1], S[i + 1 : n]), S[i]))
apart = one_entry.have(sb.independent(rest[1:d], S[i]), by=around)
laws = {"N": rest, "m": centre, "v": variance, "Y": mean, "u": m, "w": sigma**2 / n, "d": d}
channel = use("gaussian_output_information", X=S[i], g=lam(z, lam(k, z[k] / n)), **laws)
premises = [noise, mean_is_gaussian(one_entry), apart, is_split]
(
    one_entry.chain(individual)
    .eq(I(S[i], W))
    .eq(d / 2 * sb.log(sigma**2 / n / variance), by=[channel, *premises])
    .eq(information)
)
one_entry.remark("The mean is entry i over n, plus the rest: a Gaussian input in independent Gaussian noise.")
