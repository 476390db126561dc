"""The paper's notation for an output W and an example Z, and for the bounds ψ on a generating function."""

import symbolic_bounds as sb

outputs, examples = sb.space("W"), sb.space("Z")
W, Z, w, z = sb.random("W", outputs), sb.random("Z", examples), sb.point("w", outputs), sb.point("z", examples)
lam, R, y = sb.reals("lambda R y")
psi_plus, psi_minus = sb.function("psi_plus", latex=r"\psi_+"), sb.function("psi_minus", latex=r"\psi_-")
b_plus, b_minus = sb.extended("b_plus", "b_+"), sb.extended("b_minus", "b_-")
upper, lower = sb.legendre_dual(psi_plus, end=b_plus), sb.legendre_dual(psi_minus, end=-b_minus)
