"""Esposito, Gastpar and Issa, Robust Generalization via α-Mutual Information"""

MODULES = ["theorem1", "corollary2", "corollary4", "corollary6", "lemma1"]
