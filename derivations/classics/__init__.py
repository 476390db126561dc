"""Proofs from a first course"""

MODULES = [
    "chernoff",
    "hoeffding_lemma",
    "hoeffding",
    "bernstein",
    "maximal",
    "massart",
    "holder",
    "pinsker",
    "data_processing",
    "fano",
    "channel_converse",
    "finite_class",
    "pac_bayes",
    "renyi_privacy",
    "gradient_descent",
    "stochastic_gradient_descent",
    "online_gradient_descent",
    "elliptical_potential",
]
