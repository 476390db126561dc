"""A small derivation that has one of everything a report shows."""

import symbolic_bounds as sb
from symbolic_bounds import E, Theorem, drawn

AWKWARD = r"R&D 100% a_b #1 \input{x} <b>bold</b> $5 ~ ^ {α ≤ β} [é] 中"

x, y, t = sb.reals("x y t")
P, f, g = sb.distribution("P"), sb.function("f"), sb.function("g")
p, q = sb.reals("p q")

squares = Theorem(
    "demo.squares", "Lemma 1: two squares", kind="lemma", given=[t > 0], claim=2 * x * y <= t * x**2 + y**2 / t, tag="1"
)
(
    squares.chain(2 * x * y)
    .le(2 * x * y + (t * x - y) ** 2 / t, tag="2", note=AWKWARD)
    .eq(2 * x * y + (t**2 * x**2 - 2 * t * x * y + y**2) / t, tag="3")
    .eq(t * x**2 + y**2 / t, tag="4")
)
squares.example(x=1, y=2, t=1)
squares.remark(AWKWARD)
right = squares.claim.args[1]
squares.figure(
    AWKWARD, [0.5, 1, 2, 4], {"$the bound": lambda at: sb.evaluate(right, {"x": 1, "y": 2, "t": at})}, x="t", log="x"
)
squares.table("Values", [t, AWKWARD], [[3, lambda: sb.evaluate(right, {"x": 1, "y": 2, "t": 3})], [t + 1, right]])

norms = E[abs(f(x)) ** p, drawn(x, P)] ** (1 / p) * E[abs(g(x)) ** q, drawn(x, P)] ** (1 / q)
product = E[abs(f(x)) * abs(g(x)), drawn(x, P)]
holder = Theorem(
    "demo.holder", AWKWARD, given=[p > 1, q > 1, sb.equal(1 / p + 1 / q, 1)], claim=product <= norms, source=AWKWARD
)
holder.chain(product).le(norms, by="holder", tag="5")
holder.example(P={1: "1/2", 2: "1/2"}, f=lambda at: at, g=lambda at: 3 - at, p=2, q=2)

corollary = Theorem("demo.corollary", "Corollary 1", kind="corollary", claim=2 * x * y <= x**2 + y**2)
corollary.have(2 * x * y <= 1 * x**2 + y**2 / 1, by=sb.use(squares, t=1))

printed = Theorem("demo.slip", "Remark 1", kind="remark", claim=x <= x**2, erratum="refuted", tag="6")
repaired = Theorem("demo.slip.repaired", "Remark 1, repaired", kind="remark", given=[x >= 1], claim=x <= x**2)
