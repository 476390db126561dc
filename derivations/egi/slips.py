"""Slips that no step stands for. Each is a short note beside the errata."""

from .background import at_infinity, risk, singular
from .corollaries.corollary5 import corollary5
from .corollaries.corollary6 import corollary6
from .lemma1 import lemma1
from .theorem2 import tails

singular.slip(
    "egi.renyi.limit",
    "After Remark 1",
    "For the divergence to tend to KL as α falls to 1, the order β at which it is finite has to exceed 1. "
    "With P(k) = 4/(k(k+1)(k+2)) and Q geometric with ratio 1/2, KL and the order 1/2 are finite, and every order "
    "above 1 is infinite. Finite alphabets are not affected, and nothing later uses the limit.",
)
at_infinity.slip(
    "egi.sibson.limit_one",
    "Definition 2",
    "Sibson's information tends to Shannon's as α falls to 1 on finite alphabets, and in general when some order above "
    "1 is finite. Without that condition, X = Y can have finite entropy while every such order is infinite. "
    "Nothing later uses the limit.",
)
risk.slip(
    "egi.def4.domain",
    "Definition 4",
    "The law P is meant to range over labelled examples, not over instances alone, and m is the size of the sample S.",
)
corollary5.slip("egi.cor5.m", "Equation (30)", "The sample size is called m here, and n in the other results.")
corollary6.slip(
    "egi.cor6.sigma",
    "Corollary 6",
    "The loss is called σ-sub-Gaussian, where the footnote would say σ²-sub-Gaussian. "
    "Lines (32) to (34) use the variance proxy σ².",
)
lemma1.slip(
    "egi.lemma1.a_zero",
    "Lemma 1",
    "The value a = 0 is admitted, but the hypothesis divides by a². Read a > 0; the limiting case says only 0 ≤ 0.",
)
tails.slip(
    "egi.thm2.tail",
    "Proof of Theorem 2",
    "Corollary 6 is cited for a tail at every η > 0, with ≥. It covers η < 1, with >, and a sub-Gaussian loss. "
    "Corollary 2, applied to the tail that the theorem assumes, gives what is needed, so the theorem stands.",
)
