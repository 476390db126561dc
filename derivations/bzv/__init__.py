"""Bu, Zou and Veeravalli, Tightening Mutual Information Based Bounds on Generalization Error"""

MODULES = ["theorem1", "duals"]
