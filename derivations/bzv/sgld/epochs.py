"""Section V-C for the algorithm itself: step (a) on any path of K epochs, and the bounds with step sizes c/t."""

import symbolic_bounds as sb
from symbolic_bounds import equal, forall, indicator, lam, sqrt, summation, use

from ..learning import each_entry, entries, i, n
from ..setting import R
from ..stating import remark
from .bounds import bound_on, error, eta, indices, individual, langevin, lemma3, over_all_steps, path, selected, sigma
from .information import each_step, t, u, within_sample
from .paths import over_paths
from .rates import K, L, after_a, c, comparison, earlier, k, later, logarithmic, noise, step_size

x, end = sb.real("x"), n * K
times, first_epoch, epoch = (t, 1, end), (t, 1, n), (t, n * k + 1, n * (k + 1))


def once_per_epoch(along):
    return forall(
        (k, i), equal(summation(indicator(equal(along[t], i)), epoch), 1), where=[0 <= k, k <= K - 1, *each_entry]
    )


def roots(along):
    return summation(sqrt(selected(1 / t, along, times)), entries)


first, ordered = selected(1 / t, u, first_epoch), summation(sqrt(1 / i + later), entries)
shuffled = [n >= 1, K >= 1, within_sample(u, end), once_per_epoch(u)]
step_a = remark("bzv.sgld.a", "Step (a), on every path", shuffled, roots(u) <= ordered)
each_later = step_a.chain(selected(1 / t, u, epoch), given=[1 <= k, k <= K - 1, *each_entry])
each_later.le(selected(1 / (n * k), u, epoch)).eq(1 / (n * k))
each = (
    step_a.chain(selected(1 / t, u, times), given=each_entry)
    .eq(first + summation(selected(1 / t, u, epoch), (k, 1, K - 1)), by="blockwise_sum")
    .le(first + later, by=each_later)
)
renumbered = use("permuted_sum", f=lam(x, sqrt(x + later)), a=lam(t, 1 / t), u=u, m=1, T=n, n=n)
step_a.chain(roots(u)).le(summation(sqrt(first + later), entries), by=each).eq(ordered, by=renumbered)
step_a.remark("Each epoch may go through the sample in an order of its own.")

schedule = [c > 0, L > 0, K >= 1, each_step(equal(eta[t], step_size) & equal(sigma[t], noise), end)]
scheduled = [*langevin(end), *schedule]
from_lemma3 = remark("bzv.39", "Lemma 3 for the step sizes c/t", scheduled, error(end) <= logarithmic, tag="39")
from_lemma3.chain(error(end)).le(over_all_steps(end), by=lemma3).eq(earlier).le(logarithmic, by=comparison)

epochs, expected = forall(path, once_per_epoch(indices)), over_paths(bound_on(indices, end))
on_paths = [n >= 1, R > 0, *schedule, forall(path, within_sample(indices, end)), epochs]
own_steps = remark("bzv.sgld.a.schedule", "The bound (38), after step (a)", on_paths, expected <= after_a)
root = L * sqrt(c) * sqrt(selected(1 / t, indices, times))
each_root = own_steps.chain(sqrt(selected(eta[t] ** 2 * L**2 / sigma[t] ** 2, indices, times)), given=each_entry)
each_root.eq(sqrt(selected(L**2 * c * (1 / t), indices, times))).eq(root)
always = own_steps.chain(bound_on(indices, end)).eq(R / n * summation(root, entries), by=each_root)
own_steps.conclude(["capped_mean", always.eq(R * L * sqrt(c) / n * roots(indices)).le(after_a, by=step_a)])

from_38 = remark(
    "bzv.sgld.a.error",
    "The individual-sample bound for K epochs and the step sizes c/t",
    [*scheduled, epochs],
    error(end) <= after_a,
    by=[use(individual, T=end), own_steps],
)
