"""Section V-C for the algorithm itself: step (a) on any path of K epochs, and the bounds with step sizes c/t."""

import symbolic_bounds as sb
from symbolic_bounds import Theorem, equal, forall, indicator, lam, sqrt, summation, use

from .setting import PAPER, R, each_entry, entries, i, n
from .sgld_bounds import at_most, individual, lemma3
from .sgld_information import each_step, t, u, within_sample
from .sgld_paths import over_paths
from .sgld_paths import u as path
from .sgld_rates import K, L, after_a, c, comparison, earlier, k, logarithmic, noise, step_size
from .sgld_setting import bound_on, eta, gen, indices, langevin, over_all_steps, selected, sigma, signal_to_noise

x, end = sb.real("x"), n * K
steps, times, first_epoch, epoch = [1 <= t, t <= end], (t, 1, end), (t, 1, n), (t, n * k + 1, n * (k + 1))
later_epochs = (k, 1, K - 1)
later = summation(1 / (n * k), later_epochs)


def claim(identifier, title, statement, given, **options):
    return Theorem(identifier, title, kind="remark", given=given, claim=statement, grant=False, source=PAPER, **options)


def visits(along, during):
    return summation(indicator(equal(along[t], i)), during)


def once_per_epoch(along):
    return forall((k, i), equal(visits(along, epoch), 1), where=[0 <= k, k <= K - 1, *each_entry])


def roots(along):
    return summation(sqrt(selected(1 / t, along, times)), entries)


step_a = claim(
    "bzv.sgld.a",
    "Step (a), on every path",
    roots(u) <= summation(sqrt(1 / i + later), entries),
    [n >= 1, K >= 1, within_sample(u, end), once_per_epoch(u)],
)
first = selected(1 / t, u, first_epoch)
each_later = (
    step_a.chain(selected(1 / t, u, epoch), given=[1 <= k, k <= K - 1, *each_entry])
    .le(selected(1 / (n * k), u, epoch))
    .eq(1 / (n * k))
    .conclude()
)
each = (
    step_a.chain(selected(1 / t, u, times), given=each_entry)
    .eq(
        first + summation(selected(1 / t, u, epoch), later_epochs),
        by=use("blockwise_sum", a=lam(t, indicator(equal(u[t], i)) * (1 / t)), n=n, K=K),
    )
    .le(first + later, by=each_later)
    .conclude()
)
once = step_a.have(equal(visits(u, first_epoch), 1), given=each_entry, by=use("at", point=0))
renumbered = use("permuted_sum", f=lam(x, sqrt(x + later)), a=lam(t, 1 / t), u=u, m=1, T=n, n=n)
(
    step_a.chain(roots(u))
    .le(summation(sqrt(first + later), entries), by=each)
    .eq(summation(sqrt(1 / i + later), entries), by=[renumbered, once])
)
step_a.remark("Each epoch may go through the sample in an order of its own.")

error = abs(gen(end))
scheduled = [*langevin(end), c > 0, L > 0, K >= 1, each_step(equal(eta[t], step_size) & equal(sigma[t], noise), end)]

from_lemma3 = claim("bzv.39", "Lemma 3 for the step sizes c/t", error <= logarithmic, scheduled, tag="39")
ratio = from_lemma3.have(equal(signal_to_noise, step_size**2 * L**2 / noise**2), given=steps)
(
    from_lemma3.chain(error)
    .le(over_all_steps(end), by=use(lemma3, T=end))
    .eq(earlier, by=ratio)
    .le(logarithmic, by=comparison)
)

from_38 = claim(
    "bzv.sgld.a.error",
    "The bound (38) for the step sizes c/t",
    error <= after_a,
    [*scheduled, forall(path, once_per_epoch(indices))],
)
ratio = from_38.have(equal(signal_to_noise, L**2 * c * (1 / t)), given=steps)
each_root = (
    from_38.chain(sqrt(selected(signal_to_noise, indices, times)), given=each_entry)
    .eq(sqrt(selected(L**2 * c * (1 / t), indices, times)), by=ratio)
    .eq(L * sqrt(c) * sqrt(selected(1 / t, indices, times)))
    .conclude()
)
always = (
    from_38.chain(bound_on(indices, end))
    .eq(R / n * summation(each_root.claim.args[1], entries), by=each_root)
    .eq(R * L * sqrt(c) / n * roots(indices))
    .le(after_a, by=use(step_a, u=indices))
    .conclude()
)
(
    from_38.chain(error)
    .le(over_paths(bound_on(indices, end)), by=use(individual, T=end))
    .le(after_a, by=[at_most(bound_on(indices, end), after_a), always])
)
