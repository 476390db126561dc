"""Additive noise in d dimensions: the information that passes, and its largest value when the noise is Gaussian."""

from ...kernel.axioms.declaring import KALLENBERG, POLYANSKIY
from ...language import notation as n
from ...language.linear.sequences import VECTOR, gaussian_law, gaussian_vector, squared_norm
from ...language.notation import E, H, I, e, equal, finite, forall, independent, lam, law, log, oo, pi, summation
from ...language.sorts import space, tuple_sort
from ...language.statements import Step
from ...language.terms import ONE, Term, TermLike, node, project
from ...language.theorems import use
from ..declaring import Lemma, directly

A, B = space("A"), space("B")
X, C, x, c = n.random("X", A), n.random("C", B), n.point("x", A), n.point("c", B)
N, Y, V = map(n.random_sequence, "NYV")
f, g, signal_of = n.function("f", B, to=VECTOR), n.function("g", A, B, to=VECTOR), n.function("g", A, to=VECTOR)
(d, k), (sigma, P, a, v, w), (m, u) = n.integers("d k"), n.reals("sigma P a v w"), map(n.sequence, "mu")
coordinate, zero = [1 <= k, k <= d], lam(k, 0)


def h(vector: Term, given: TermLike = ()) -> Term:
    return n.differential_entropy(vector[1:d], given)


def each(claim: Term) -> Term:
    return forall(k, claim, where=coordinate)


def total(body: Term) -> Term:
    return summation(body, (k, 1, d))


shifted = Lemma(
    "differential_shift",
    "translation by a function of the condition",
    given=[d >= 1, n.unequal(a, 0), each(equal(Y[k], a * N[k] + f(C)[k])), finite(h(N, C))],
    claim=equal(h(Y, C), h(N, C) + d * log(abs(a))),
    source=POLYANSKIY,
    intuition="Given the condition, the shift is a constant.",
    by=use("differential_affine", X=N, Y=Y, T=f(C), C=(C,), a=a, d=d),
)

signal, noise = g(X, C), lam(k, sigma * N[k])
received = lam(k, signal[k] + sigma * N[k])
channel = [d >= 1, sigma > 0, independent(N[1:d], (X, C)), each(equal(Y[k], f(C)[k] + signal[k] + sigma * N[k]))]

additive = Lemma(
    "additive_noise",
    "the information through additive noise",
    given=[*channel, finite(h(N)), h(received, C) < oo],
    claim=finite(h(received, C)) & equal(I(X, Y[1:d], C), h(received, C) - h(noise)),
    source=POLYANSKIY,
    intuition="Once the input is known, only the noise is uncertain.",
)
known = lam(k, f(C)[k] + signal[k])
no_doubt = additive.have(equal(H(known[1:d], (X, C)), 0))
alone = additive.have(equal(h(N, (X, C)), h(N)), by=use("differential_independent", X=N, C=(), D=(X, C), d=d))
scaled = additive.have(
    equal(h(noise), h(N) + d * log(abs(sigma))),
    by=use("differential_affine", X=N, Y=noise, T=zero, C=(), a=sigma, d=d),
)
after = additive.have(
    equal(h(Y, (X, C)), h(N) + d * log(abs(sigma))),
    by=[use("differential_affine", X=N, Y=Y, T=known, C=(X, C), a=sigma, d=d), no_doubt, alone],
)
before = additive.have(
    equal(h(Y, C), h(received, C) + d * log(abs(ONE))),
    by=use("differential_affine", X=received, Y=Y, T=f(C), C=(C,), a=1, d=d),
)
fall = additive.have(
    finite(h(Y, C)) & equal(I(Y[1:d], (X, C), C), h(Y, C) - h(Y, (X, C))),
    by=[use("information_as_entropies", X=Y, C=(C,), D=(X, C), d=d), before, after],
)
additive.have(equal(I(X, Y[1:d], C), I(Y[1:d], (X, C), C)))
additive.have(finite(h(received, C)), by=[before, fall])

standard = gaussian_vector(N, 0, 1, d)
sent, heard = signal_of(X), lam(k, signal_of(X)[k] + sigma * N[k])
power = Lemma(
    "noisy_power",
    "the independence of the noise",
    given=[d >= 1, standard, independent(N[1:d], X), finite(E[squared_norm(sent, d)])],
    claim=equal(E[squared_norm(heard, d)], E[squared_norm(sent, d)] + d * sigma**2),
    source=KALLENBERG,
    intuition="Independent noise with mean zero is orthogonal to the signal, so their powers add.",
)
one_law = power.have(n.normal(N[k], 0, 1), given=coordinate, by=use("gaussian_coordinate", X=N, m=zero, v=1, d=d, k=k))
one_free = power.have(independent(N[k], X), given=coordinate)
part = power.have(
    sent[k] ** 2 <= squared_norm(sent, d), given=coordinate, by=use("sum_term", u=lam(k, sent[k] ** 2), j=k, m=1, n=d)
)
less = power.have(E[sent[k] ** 2] <= E[squared_norm(sent, d)], given=coordinate, by=part)
one_finite = power.have(finite(E[sent[k] ** 2]), given=coordinate, by=use(less, k=k))
one = power.have(
    equal(E[heard[k] ** 2], E[sent[k] ** 2] + sigma**2), given=coordinate, by=[one_law, one_free, one_finite]
)
terms = [power.have(each(step.claim), by=step) for step in (one_finite, one)]
(
    power.chain(E[squared_norm(heard, d)])
    .eq(total(E[heard[k] ** 2]), by=["linearity_family", *terms])
    .eq(total(E[sent[k] ** 2] + sigma**2), by=terms)
    .eq(total(E[sent[k] ** 2]) + d * sigma**2, by=terms[0])
    .eq(E[squared_norm(sent, d)] + d * sigma**2, by=["linearity_family", terms[0]])
)

capacity = d / 2 * log(1 + P / (d * sigma**2))
limited = [d >= 1, sigma > 0, standard, independent(N[1:d], (X, C)), E[squared_norm(signal, d)] <= P]
output = Lemma(
    "gaussian_output_entropy",
    "the maximum-entropy property of the Gaussian (for a channel's output)",
    given=limited,
    claim=finite(h(N)) & finite(h(noise)) & (h(received, C) - h(noise) <= capacity) & (h(received, C) < oo),
    source=POLYANSKIY,
    intuition="The output has at most the power of the signal and the noise together.",
    equality="The signal is a centred Gaussian vector of power P, independent of C.",
)
spread = sigma**2 + P / d
positive = output.have((E[squared_norm(signal, d)] >= 0) & (P >= 0))
added = output.have(
    E[squared_norm(received, d)] <= d * spread,
    by=[use(power.id, X=(X, C), g=lam((x, c), g(x, c)), N=N, sigma=sigma, d=d), positive],
)
largest = output.have(
    h(received, C) <= d / 2 * log(2 * pi * e * spread),
    by=[use("maximum_entropy_conditional", X=received, D=(C,), v=spread, d=d), added, positive],
)
unit = output.have(equal(h(N), d / 2 * log(2 * pi * e)), by=use("differential_gaussian", X=N, m=zero, v=1, d=d))
scaled = output.have(
    equal(h(noise), d / 2 * log(2 * pi * e) + d * log(sigma)),
    by=[use("differential_affine", X=N, Y=noise, T=zero, C=(), a=sigma, d=d), unit],
)
(
    output.chain(h(received, C) - h(noise))
    .le(d / 2 * log(2 * pi * e * spread) - (d / 2 * log(2 * pi * e) + d * log(sigma)), by=[largest, scaled, positive])
    .eq(capacity, by=positive)
)

names = {"X": X, "C": C, "N": N, "g": g, "sigma": sigma, "d": d}
gaussian = Lemma(
    "gaussian_channel",
    "the capacity of the Gaussian channel",
    given=[*limited, channel[-1]],
    claim=I(X, Y[1:d], C) <= capacity,
    source=POLYANSKIY,
    intuition="Each of the d coordinates is best used with an equal share of the power.",
    equality="The signal is a centred Gaussian vector of power P, independent of C.",
)
bounded = gaussian.have(output.claim, by=use(output.id, P=P, **names))
(
    gaussian.chain(I(X, Y[1:d], C))
    .eq(h(received, C) - h(noise), by=[use(additive.id, Y=Y, f=f, **names), bounded])
    .le(capacity, by=bounded)
)

plus, minus = (lam(k, rate * signal[k] + sigma * N[k]) for rate in (a, -a))
symmetric = Lemma(
    "gaussian_noise_symmetry",
    "the symmetry of the noise",
    given=[d >= 1, standard, independent(N, (X, C)), finite(h(minus, C))],
    claim=equal(h(minus, C), h(plus, C)),
    source=POLYANSKIY,
    intuition="Negating the output keeps its entropy, and the negated noise has the law of the noise.",
)
mirrored = lam(k, -N[k])
opposite = symmetric.have(
    gaussian_vector(mirrored, 0, 1, d), by=use("gaussian_affine", X=N, Y=mirrored, m=zero, u=zero, a=-1, v=1, w=1, d=d)
)
# The output and the condition, as functions of the noise and the pair (X, C).
triples = [n.as_term((vector[1:d], (X, C))) for vector in (N, mirrored)]
point = n.point("p", tuple_sort(VECTOR, tuple_sort(A, B)))
x_at, c_at = (project(project(point, 1), position) for position in (0, 1))
output_of, condition_of = lam(point, lam(k, a * g(x_at, c_at)[k] + sigma * project(point, 0)[k])), lam(point, (c_at,))
joint_laws = []
for vector, triple, target, sign in zip((N, mirrored), triples, (plus, minus), (ONE, -ONE), strict=True):
    centred = use("gaussian_centred_law", X=vector, Y=vector, m=zero, v=1, d=d)
    its_law = symmetric.have(equal(law(vector[1:d]), gaussian_law(1, d)), by=[centred, opposite])
    apart = use("independence_law", U=vector[1:d], V=(X, C))
    joint_laws.append(symmetric.have(equal(law(triple), gaussian_law(1, d) * law(X, C)), by=[apart, its_law]))
    entries = symmetric.have(each(equal(vector[1:d][k], vector[k])), by="slice_entry")
    symmetric.have(
        node("same", h(target, C), h(output_of(triple), C) + d * log(abs(sign))),
        by=[use("differential_affine", X=output_of(triple), Y=target, T=zero, C=(C,), a=sign, d=d), entries],
    )
symmetric.have(
    node("same", *(h(output_of(triple), C) for triple in triples)),
    by=[use("differential_of_law", U=triples[0], V=triples[1], f=output_of, g=condition_of, d=d), *joint_laws],
)

normal_output = Lemma(
    "gaussian_output_information",
    "the entropies of a Gaussian output and its noise",
    given=[
        *(d >= 1, v > 0, w > 0, gaussian_vector(N, m, v, d), gaussian_vector(Y, u, w, d)),
        *(independent(N[1:d], X), each(equal(Y[k], sent[k] + N[k]))),
    ],
    claim=equal(I(X, Y[1:d]), d / 2 * log(w / v)),
    source=POLYANSKIY,
    intuition="Knowing the input shrinks the variance of each coordinate from w to v.",
)
of_noise, of_output = (
    normal_output.have(
        equal(h(vector), d / 2 * log(2 * pi * e * variance)),
        by=use("differential_gaussian", X=vector, m=mean, v=variance, d=d),
    )
    for vector, mean, variance in ((N, m, v), (Y, u, w))
)
alone = normal_output.have(equal(h(N, X), h(N)), by=[use("differential_independent", X=N, C=(), D=(X,), d=d), of_noise])
after = normal_output.have(
    equal(h(Y, X), h(N)), by=[use(shifted.id, N=N, Y=Y, f=signal_of, C=X, a=1, d=d), of_noise, alone]
)
(
    normal_output.chain(I(X, Y[1:d]))
    .eq(I(Y[1:d], X))
    .eq(h(Y) - h(Y, X), by=[use("information_as_entropies", X=Y, C=(), D=(X,), d=d), of_noise, of_output, after])
    .eq(d / 2 * log(w / v), by=[of_noise, of_output, after])
)

attained = Lemma(
    "gaussian_input",
    "the information of a Gaussian input",
    given=[
        *(d >= 1, v > 0, w > 0, gaussian_vector(V, u, w, d), gaussian_vector(N, m, v, d)),
        *(independent(V, N), each(equal(Y[k], a * V[k] + N[k]))),
    ],
    claim=equal(I(V, Y[1:d]), d / 2 * log(1 + a**2 * w / v)),
    source=POLYANSKIY,
    intuition="A Gaussian input makes the output Gaussian, and so attains the capacity for its power.",
)
centre, widened = lam(k, a * u[k] + m[k]), a**2 * w + v
summed = attained.have(
    gaussian_vector(Y, centre, widened, d),
    by=use("gaussian_sum", X=V, m=u, v=w, Y=N, p=m, r=v, Z=Y, u=centre, w=widened, a=a, b=1, d=d),
)
exact = use(normal_output.id, X=V, g=lam(u, lam(k, a * u[k])), N=N, m=m, v=v, Y=Y, u=centre, w=widened, d=d)
attained.chain(I(V, Y[1:d])).eq(d / 2 * log(widened / v), by=[exact, summed]).eq(attained.claim.args[1])

(size, i, j), weights = n.integers("n i j"), n.sequence("c")
S, s, sample = n.random_sequence("S", A), n.sequence("s", A), (j, 1, size)
row = n.function("f", A, to=VECTOR)


def weighted(by: Term, vectors: Term = S) -> Term:
    return summation(by[j] * row(vectors[j])[k], sample)


left = w - weights[i] ** 2
one_term = Lemma(
    "gaussian_image_information",
    "the information of a Gaussian sum about one of its terms (read from any sample)",
    given=[
        *(d >= 1, v > 0, 1 <= i, i <= size, n.iid(S, size), gaussian_vector(row(S[1]), m, v, d)),
        gaussian_vector(row(S[i]), m, v, d),
        *(each(equal(Y[k], weighted(weights))), equal(w, summation(weights[j] ** 2, sample)), left > 0),
    ],
    claim=equal(I(row(S[i]), Y[1:d]), d / 2 * log(w / left)),
    source=POLYANSKIY,
    intuition="The other terms act as independent Gaussian noise.",
)
chosen = n.indicator(equal(j, i))
without = lam(j, (1 - chosen) * weights[j])
# Written in the two slices around entry i, so that it is plainly a function of the other entries.
other = weights[j] * n.if_else(j < i, row(s[1 : i - 1][j])[k], n.if_else(j > i, row(s[i + 1 : size][j - i])[k], 0))
others = summation(other, sample)
rest, term = lam(s, lam(k, others))(S), equal(other, without[j] * row(s[j])[k])
cases = [one_term.have(term, given=case) for case in ([1 <= j, j < i], [equal(j, i)], [i < j, j <= size])]
termwise = one_term.have(term, given=[1 <= j, j <= size], by=[use("cases", on=j < i), use("cases", on=i < j), *cases])
summed = one_term.have(equal(others, weighted(without, s)), by=termwise)


def single(value: Term) -> Step:
    picked = lam(j, chosen * value)
    claim = equal(summation(picked[j], sample), lam(j, value)[i])
    return one_term.have(claim, by=use("sum_single", u=picked, j=i, m=1, n=size))


own, own_square = single(weights[j] * row(s[j])[k]), single(weights[j] ** 2)
split = (
    one_term.chain(weighted(weights, s))
    .eq(own.claim.args[0] + weighted(without, s))
    .eq(weights[i] * row(s[i])[k] + others, by=[own, summed])
    .conclude()
)
squares = (
    one_term.chain(summation(without[j] ** 2, sample))
    .eq(summation(weights[j] ** 2 - chosen * weights[j] ** 2, sample))
    .eq(summation(weights[j] ** 2, sample) - own_square.claim.args[0])
    .eq(left, by=own_square)
    .conclude()
)
is_weighted = one_term.have(each(equal(rest[k], weighted(without))), by=summed)
is_split = one_term.have(each(equal(Y[k], weights[i] * row(S[i])[k] + rest[k])), by=split)
centre = lam(k, summation(without[j], sample) * m[k])
combination = use(
    "gaussian_image_combination", S=S, f=row, n=size, c=without, m=m, v=v, Y=rest, u=centre, w=v * left, d=d
)
of_rest = one_term.have(gaussian_vector(rest, centre, v * left, d), by=[combination, is_weighted, squares])
around = one_term.have(independent(S[i], (S[1 : i - 1], S[i + 1 : size])))
unrelated = one_term.have(independent(row(S[i]), rest), by=around)
exact = use(attained.id, V=row(S[i]), u=m, w=v, N=rest, m=centre, v=v * left, Y=Y, a=weights[i], d=d)
(
    one_term.chain(I(row(S[i]), Y[1:d]))
    .eq(d / 2 * log(1 + weights[i] ** 2 * v / (v * left)), by=[exact, of_rest, unrelated, is_split])
    .eq(one_term.claim.args[1])
)

rows = n.random_sequence("S", VECTOR)
of_sequences = Lemma(
    "gaussian_term_information",
    "the information of a Gaussian sum about one of its terms",
    given=[
        *(d >= 1, v > 0, 1 <= i, i <= size, n.iid(rows, size), gaussian_vector(rows[1], m, v, d)),
        *(
            each(equal(Y[k], summation(weights[j] * rows[j][k], sample))),
            equal(w, summation(weights[j] ** 2, sample)),
            left > 0,
        ),
    ],
    claim=equal(I(rows[i], Y[1:d]), d / 2 * log(w / left)),
    source=POLYANSKIY,
    intuition="The other terms act as independent Gaussian noise.",
)
as_first = of_sequences.have(equal(law(rows[i]), law(rows[1])), by=use("iid_entry", S=rows, n=size, i=i))
of_entry = of_sequences.have(
    gaussian_vector(rows[i], m, v, d), by=[use("gaussian_copy", X=rows[1], Y=rows[i], m=m, v=v, d=d), as_first]
)
of_sequences.conclude(directly(of_entry, use(one_term.id, S=rows, f=lam(u, u))))
