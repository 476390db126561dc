"""The paper's notation: an event of two random elements, and a learning algorithm."""

import symbolic_bounds as sb
from symbolic_bounds import E, Pr, define, drawn, equal, law

PAPER = "Esposito, Gastpar and Issa, Robust Generalization via α-Mutual Information"

alpha, gamma, eta, sigma = sb.reals("alpha gamma eta sigma")
conjugate = [alpha > 1, gamma > 1, equal(1 / alpha + 1 / gamma, 1)]

first, second = sb.space("X"), sb.space("Y")
X, Y, x, y = sb.random("X", first), sb.random("Y", second), sb.point("x", first), sb.point("y", second)
event = sb.event("A", first, second, latex=r"\mathcal{E}")
joint, apart = law(X, Y), law(X) * law(Y)
over_x, over_y = drawn(x, law(X)), drawn(y, law(Y))
r = sb.density(joint, apart)(x, y)
chance = Pr(event(x, y), drawn((x, y), joint))
fibre = define("q", y, Pr(event(x, y), over_x), latex=r"P_X(\mathcal{E}_{#1})")
moment = E[r**alpha, over_x]

examples, hypotheses = sb.space("Z"), sb.space("H")
n, i = sb.integers("n i")
P, z, h = sb.distribution("P", examples), sb.point("z", examples), sb.point("h", hypotheses)
S, s, H = sb.random_sequence("S", examples), sb.sequence("s", examples), sb.random("H", hypotheses)
sampled = [n >= 1, equal(law(S), P**n)]
information = sb.sibson(alpha, S, H)


class Risks:
    """The population and empirical risks of one loss, and the event that they differ by more than eta."""

    def __init__(self, loss):
        self.loss = loss
        self.population = define("L_P", h, E[loss(h, z), drawn(z, P)], latex=r"L_P(#1)")
        self.empirical = define("L", (s, h), sb.summation(loss(h, s[i]), (i, 1, n)) / n, latex=r"L_{#1}(#2)")
        self.far = sb.lam(s, sb.lam(h, self.gap(s, h) > eta))
        self.reaches = sb.lam(s, sb.lam(h, self.gap(s, h) >= eta))

    def gap(self, sample, hypothesis):
        return abs(self.population(hypothesis) - self.empirical(sample, hypothesis))


mistake = sb.event("wrong", hypotheses, examples, latex=r"\mathrm{wrong}")
zero_one = Risks(lambda hypothesis, example: sb.indicator(mistake(hypothesis, example)))
general = Risks(sb.function("ell", hypotheses, examples))
