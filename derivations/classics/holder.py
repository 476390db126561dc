"""Young's inequality, averaged after scaling both variables to norm one."""

from symbolic_bounds import E, Theorem, equal, named, random, reals

X, Y = random("X"), random("Y")
p, q, a, b = reals("p q a b")
norm_x, norm_y = named("A", E[X**p] ** (1 / p)), named("B", E[Y**q] ** (1 / q))

holder = Theorem(
    "classics.holder",
    "Hölder's inequality from Young's",
    given=[X > 0, Y > 0, p > 1, q > 1, equal(1 / p + 1 / q, 1)],
    claim=E[X * Y] <= norm_x * norm_y,
)
scales = [a > 0, b > 0]
young = holder.have(X / a * (Y / b) <= (X / a) ** p / p + (Y / b) ** q / q, given=scales, by="young")
(
    holder.chain(E[X * Y] / (a * b), given=scales)
    .eq(E[X / a * (Y / b)])
    .le(E[(X / a) ** p / p + (Y / b) ** q / q], by=young)
    .eq(E[X**p] / (p * a**p) + E[Y**q] / (q * b**q))
    .substitute({a: norm_x, b: norm_y})
    .eq(1 / p + 1 / q)
    .eq(1)
)
holder.example({"X,Y": {(1, 2): "1/2", (3, 1): "1/2"}}, p=2, q=2, a=1, b=1)
