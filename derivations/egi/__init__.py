"""Esposito, Gastpar and Issa, Robust Generalization via α-Mutual Information"""

MODULES = [
    "background",
    "remark1",
    "theorem1",
    "remark2",
    "corollary1",
    "corollary2",
    "remark3",
    "tradeoff",
    "corollary3",
    "corollary4",
    "corollary5",
    "corollary6",
    "lemma1",
    "theorem2",
    "corollary7",
    "privacy",
    "table",
    "properties",
    "slips",
]
