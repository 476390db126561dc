"""How an axiom is declared, and the books that are cited."""

from ...language.statements import Fact, hypotheses, statement
from ...language.terms import Term

FOLLAND = "Folland, Real Analysis (1999)"
KALLENBERG = "Kallenberg, Foundations of Modern Probability (2002)"
RUDIN = "Rudin, Principles of Mathematical Analysis (1976)"
BOUCHERON = "Boucheron, Lugosi and Massart, Concentration Inequalities (2013)"
POLYANSKIY = "Polyanskiy and Wu, Information Theory: From Coding to Learning (2025)"


def axiom(
    name: str, given: list[Term], claim: Term, title: str, source: str, intuition: str, equality: str = ""
) -> Fact:
    return Fact(name, hypotheses(given), statement(claim), title, source, intuition, equality)
