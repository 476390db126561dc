"""Young's inequality, averaged after scaling both variables to norm one."""

from symbolic_bounds import E, Theorem, equal, finite, named, random, reals, use

X, Y = random("X"), random("Y")
p, q, a, b = reals("p q a b")
moment_x, moment_y = E[abs(X) ** p], E[abs(Y) ** q]
norm_x, norm_y = named("A", moment_x ** (1 / p)), named("B", moment_y ** (1 / q))
product = E[abs(X * Y)]

holder = Theorem(
    "classics.holder",
    "Hölder's inequality from Young's",
    given=[p > 1, q > 1, equal(1 / p + 1 / q, 1), finite(moment_x), finite(moment_y)],
    claim=(abs(E[X * Y]) <= product) & (product <= norm_x * norm_y),
    grant=False,
)
scales = [a > 0, b > 0]
u, v = abs(X) / a, abs(Y) / b
young = holder.have(u * v <= u**p / p + v**q / q, given=scales, by="young")
weighted = moment_x / (p * a**p) + moment_y / (q * b**q)
envelope = (
    holder.chain(E[u**p / p + v**q / q], given=scales)
    .eq(E[abs(X) ** p / (p * a**p) + abs(Y) ** q / (q * b**q)])
    .eq(weighted)
    .conclude()
)
has_mean = holder.have(finite(E[u * v]), given=scales, by=["dominated_integrable", young, envelope])
scaled = (
    holder.chain(product, given=scales)
    .eq(a * b * E[u * v], by=has_mean)
    .le(a * b * E[u**p / p + v**q / q], by=[young, has_mean])
    .eq(a * b * weighted, by=envelope)
    .conclude()
)
usual = (
    holder.chain(product, given=[moment_x > 0, moment_y > 0])
    .le(norm_x * norm_y * (moment_x / (p * norm_x**p) + moment_y / (q * norm_y**q)), by=use(scaled, a=norm_x, b=norm_y))
    .eq(norm_x * norm_y * (1 / p + 1 / q))
    .eq(norm_x * norm_y)
    .conclude()
)
degenerate = []
for moment, power in ((moment_x, abs(X) ** p), (moment_y, abs(Y) ** q)):
    vanishes = holder.have(equal(power, 0), given=moment <= 0, by="expectation_zero")
    nothing = holder.have(equal(abs(X * Y), 0), given=moment <= 0, by=vanishes)
    degenerate.append(holder.have(equal(product, 0), given=moment <= 0, by=[use(has_mean, a=1, b=1), nothing]))
cases = [use("cases", on=moment > 0) for moment in (moment_x, moment_y)]
bound = holder.have(
    product <= norm_x * norm_y, by=[*cases, usual, *degenerate], note="If either norm is 0, so is the product."
)
holder.have(abs(E[X * Y]) <= product, by=[bound, "jensen_abs"])
holder.example({"X,Y": {(1, -2): "1/2", (-3, -1): "1/2"}}, p=2, q=2, a=1, b=1)
