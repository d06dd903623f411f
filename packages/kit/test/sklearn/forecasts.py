"""Scores quantiles, and divides rows in time, by scikit-learn."""

import json
import sys

import numpy as np
from sklearn import metrics
from sklearn.model_selection import TimeSeriesSplit

given = json.load(sys.stdin)
labels, weights, values = (np.array(given[name]) for name in ("labels", "weights", "values"))
demand = np.average(np.abs(labels), weights=weights)
scores = {}
for level, own in zip(given["levels"], values.T):
    scores[f"quantile@{level}"] = metrics.mean_pinball_loss(labels, own, alpha=level, sample_weight=weights)
    scores[f"coverage@{level}"] = np.average(labels <= own, weights=weights)
    scores[f"wape@{level}"] = metrics.mean_absolute_error(labels, own, sample_weight=weights) / demand
    scores[f"bias@{level}"] = np.average(own - labels, weights=weights) / demand

splits = [
    [
        [trained.tolist(), scored.tolist()]
        for trained, scored in TimeSeriesSplit(
            own["folds"], test_size=own["horizon"], max_train_size=own.get("window"), gap=own["gap"]
        ).split(range(given["steps"]))
    ]
    for own in given["splits"]
]
json.dump({"scores": scores, "splits": splits}, sys.stdout)
