"""How the paper's results are stated. Nothing is taken to be finite unless a hypothesis or `grant=True` says so."""

from functools import partial

from symbolic_bounds import Theorem

PAPER = "Bu, Zou and Veeravalli, Tightening Mutual Information Based Bounds on Generalization Error (2019)"


def result(kind, identifier, title, given, claim, grant=False, **options):
    return Theorem(identifier, title, kind=kind, given=given, claim=claim, source=PAPER, grant=grant, **options)


theorem, proposition, corollary, lemma, remark = (
    partial(result, kind) for kind in ("theorem", "proposition", "corollary", "lemma", "remark")
)
