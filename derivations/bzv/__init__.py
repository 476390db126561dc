"""Bu, Zou and Veeravalli, Tightening Mutual Information Based Bounds on Generalization Error"""

MODULES = [
    "lemma2",
    "theorem1",
    "duals",
    "background",
    "theorem2",
    "proposition1",
    "remark1",
    "gaussian_mean_error",
    "gaussian_mean_loss",
    "mean_information",
    "gaussian_mean",
    "phase",
    "noise_information",
    "sgld_paths",
    "sgld_information",
    "sgld_bounds",
    "sgld_rates",
    "sgld_epochs",
]
