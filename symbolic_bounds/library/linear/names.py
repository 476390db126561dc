"""The names that the lemmas on vectors and matrices share, and a short way to declare one."""

from ...kernel.axioms.linear import HORN
from ...language import notation as n
from ...language.linear import notation as m
from ...language.terms import Term
from ..declaring import Lemma

d, rows = m.dimension("d"), m.dimension("m")
x, y, v = m.vectors("x y v", d)
A, B, M = (m.matrix(name, d, d) for name in "ABM")
eye = m.identity(d)
c, i = n.real("c"), n.integer("i")


def stated(name: str, given: list[Term], claim: Term, title: str, intuition: str, equality: str = "") -> Lemma:
    return Lemma(name, title, given=given, claim=claim, source=HORN, intuition=intuition, equality=equality)
