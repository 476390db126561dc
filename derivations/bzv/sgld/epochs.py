"""Section V-C for the algorithm itself: step (a) on any path of K epochs, and the bounds with step sizes c/t."""

import symbolic_bounds as sb
from symbolic_bounds import Theorem, equal, forall, indicator, lam, sqrt, summation, use

from ..setting import PAPER, R, each_entry, entries, i, n
from .bounds import at_most, individual, lemma3
from .information import each_step, t, u, within_sample
from .paths import over_paths
from .paths import u as path
from .rates import K, L, after_a, c, comparison, earlier, k, logarithmic, noise, step_size
from .setting import bound_on, eta, gen, indices, langevin, over_all_steps, selected, sigma, signal_to_noise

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

schedule = [c > 0, L > 0, K >= 1, each_step(equal(eta[t], step_size) & equal(sigma[t], noise), end)]
epochs = forall(path, once_per_epoch(indices))

all_steps = claim(
    "bzv.39.schedule", "The bound (34) in closed form", over_all_steps(end) <= logarithmic, [n >= 1, R > 0, *schedule]
)
ratio = all_steps.have(equal(signal_to_noise, step_size**2 * L**2 / noise**2), given=steps)
all_steps.chain(over_all_steps(end)).eq(earlier, by=ratio).le(logarithmic, by=comparison)

on_path = bound_on(indices, end)
own_steps = claim(
    "bzv.sgld.a.schedule",
    "The bound (38), after step (a)",
    over_paths(on_path) <= after_a,
    [*all_steps.given, forall(path, within_sample(indices, end)), epochs],
)
ratio = own_steps.have(equal(signal_to_noise, L**2 * c * (1 / t)), given=steps)
root = L * sqrt(c) * sqrt(selected(1 / t, indices, times))
each_root = (
    own_steps.chain(sqrt(selected(signal_to_noise, indices, times)), given=each_entry)
    .eq(sqrt(selected(L**2 * c * (1 / t), indices, times)), by=ratio)
    .eq(root)
    .conclude()
)
always = (
    own_steps.chain(on_path)
    .eq(R / n * summation(root, entries), by=each_root)
    .eq(R * L * sqrt(c) / n * roots(indices))
    .le(after_a, by=use(step_a, u=indices))
    .conclude()
)
own_steps.conclude([at_most(on_path, after_a), always])

error, scheduled = abs(gen(end)), [*langevin(end), *schedule]
from_lemma3 = claim(
    "bzv.39",
    "Lemma 3 for the step sizes c/t",
    error <= logarithmic,
    scheduled,
    tag="39",
    by=[use(lemma3, T=end), all_steps],
)
from_38 = claim(
    "bzv.sgld.a.error",
    "The individual-sample bound for K epochs and the step sizes c/t",
    error <= after_a,
    [*scheduled, epochs],
    by=[use(individual, T=end), own_steps],
)
