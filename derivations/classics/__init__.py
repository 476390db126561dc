"""Twelve proofs from a first course"""

MODULES = [
    "chernoff",
    "hoeffding_lemma",
    "hoeffding",
    "bernstein",
    "maximal",
    "holder",
    "pinsker",
    "data_processing",
    "fano",
    "finite_class",
    "pac_bayes",
    "renyi_privacy",
]
