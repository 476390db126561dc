"""The paper's notation."""

import symbolic_bounds as sb

PAPER = "Bu, Zou and Veeravalli, Tightening Mutual Information Based Bounds on Generalization Error (2019)"

outputs, examples = sb.space("W"), sb.space("Z")
W, Z, w, z = sb.random("W", outputs), sb.random("Z", examples), sb.point("w", outputs), sb.point("z", examples)
lam, R, y = sb.reals("lambda R y")
psi_plus, psi_minus = sb.function("psi_plus", latex=r"\psi_+"), sb.function("psi_minus", latex=r"\psi_-")
b_plus, b_minus = sb.extended("b_plus", "b_+"), sb.extended("b_minus", "b_-")
upper, lower = sb.legendre_dual(psi_plus, end=b_plus), sb.legendre_dual(psi_minus, end=-b_minus)
