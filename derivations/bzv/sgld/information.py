"""The chain (36): what the iterates of a noisy algorithm tell about one entry of the sample, on a fixed path."""

import symbolic_bounds as sb
from symbolic_bounds import I, equal, forall, independent, indicator, markov, summation, use

from ..learning import S, each_entry, i, n
from ..setting import Z, outputs
from ..stating import remark

t, T = sb.integers("t T")
W = sb.random_sequence("W", outputs)
FIXED_PATH = "The path u is fixed: every law is the conditional one, given U = u."

last_iterate = remark(
    "bzv.36.dpi", "The last iterate tells no more than all of them", [T >= 1], I(W[T], Z) <= I(Z, W[1:T])
)
last_iterate.remark(FIXED_PATH)

Z1, Z2, W1, W2, W3, W4 = map(sb.random, ["Z_1", "Z_2", "W_1", "W_2", "W_3", "W_4"])
first_epoch = [independent(Z1, Z2), markov(Z2, Z1, W1), markov(Z1, (W1, Z2), W2)]
two_epochs = [*first_epoch, markov((Z2, W1), (W2, Z1), W3), markov((Z1, W1, W2), (W3, Z2), W4)]
# Gradient steps of sizes 1, 2, 1, 1 from 0, on the loss -wz, for two fair bits.
descent = {(a, b, a, a + 2 * b, 2 * a + 2 * b, 2 * a + 3 * b): "1/4" for a in (0, 1) for b in (0, 1)}
refuted = {"grant": True, "erratum": "refuted", "witness": {"Z_1,Z_2,W_1,W_2,W_3,W_4": descent}}
SMALL_CASE = (
    "This is the case n = K = 2 on the path 1, 2, 1, 2. The hypotheses are the structure that the step appeals to: "
    "each iterate depends only on the last one and on the selected entry. "
    "The counterexample is finite, so it has no Gaussian noise."
)
printed_chain = remark(
    "bzv.36.chain",
    "The chain rule in (36), as printed",
    two_epochs,
    equal(I(Z1, (W1, W2, W3, W4)), I(Z1, W1) + I(Z1, W2, given=W1) + I(Z1, W3, given=W2) + I(Z1, W4, given=W3)),
    note="The chain rule conditions on all earlier iterates, not on the last alone. The ends of (36) stand.",
    **refuted,
)
printed_chain.remark(SMALL_CASE)

chained = equal(I(Z, W[1:T]), summation(I(Z, W[t], given=W[1 : t - 1]), (t, 1, T)))
chain_rule = remark(
    "bzv.36.chain.repaired", "The chain rule, given all earlier iterates", [T >= 1], chained, grant=True
)

printed_drop = remark(
    "bzv.36.drop",
    "A step on another entry adds nothing, as printed",
    two_epochs,
    equal(I(Z1, W4, given=W3), 0),
    note="From the second epoch on, the last iterate alone couples the entries. The ends of (36) stand.",
    **refuted,
)
printed_drop.remark(SMALL_CASE)

u = sb.sequence("u", sb.INTEGER)
steps, times, past, selected = [1 <= t, t <= T], (t, 1, T), W[0 : t - 1], equal(u[t], i)


def each_step(statement, end=T):
    return forall(t, statement, where=[1 <= t, t <= end])


def within_sample(path, end=T):
    return each_step((1 <= path[t]) & (path[t] <= n), end)


def memoryless(iterates):
    return markov((S[1:n], iterates[0 : t - 1]), (iterates[t - 1], S[u[t]]), iterates[t])


iterative = [sb.iid(S, n), independent(S[1:n], W[0]), within_sample(u), each_step(memoryless(W)), *each_entry]
STRUCTURE = "Each iterate depends on the sample and the earlier iterates only through the last one and the entry u(t)."

added, elsewhere = I(S[i], W[t], given=past), [*iterative, *steps, ~selected]
drop = remark(
    "bzv.36.drop.repaired",
    "Given all earlier iterates, a step on another entry adds nothing",
    elsewhere,
    equal(added, 0),
)
one_step = {"X": S[1:n], "D": past, "C": W[t - 1], "R": S[u[t]], "Y": W[t], "Z": S[i]}
drop.conclude([use("past_input", **one_step), use("posterior_pair", S=S, W=W, u=u, n=n, i=i, j=u[t], k=t - 1, T=T)])
drop.remark(f"{FIXED_PATH} {STRUCTURE}")

shortened = I(S[i], W[t], given=W[t - 1])
share = indicator(selected) * shortened
leaked = I(W[T], S[i]) <= summation(share, times)
ends = remark("bzv.36", "The ends of (36), where its middle lines fail", [*iterative, T >= 0], leaked, tag="36")
own = ends.have(added <= shortened, given=[*steps, selected], by="data_processing")
either = ends.have(added <= share, given=steps, by=[use("cases", on=selected), own, drop])
ends.conclude([use("accumulated_information", X=S[i], W=W, T=T, c=sb.lam(t, share)), either])
ends.remark(f"{FIXED_PATH} {STRUCTURE}")
ends.remark(
    "The chain rule is taken given all earlier iterates. The steps on other entries then vanish, "
    "and in the rest a shorter history can only raise the term."
)
