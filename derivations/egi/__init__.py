"""Esposito, Gastpar and Issa, Robust Generalization via α-Mutual Information"""

MODULES = [
    "background",
    "remark1",
    "theorem1",
    "remark2",
    "corollaries.corollary1",
    "corollaries.corollary2",
    "remark3",
    "tradeoff",
    "corollaries.corollary3",
    "corollaries.corollary4",
    "corollaries.corollary5",
    "corollaries.corollary6",
    "lemma1",
    "theorem2",
    "corollaries.corollary7",
    "privacy",
    "table",
    "properties",
    "slips",
]
