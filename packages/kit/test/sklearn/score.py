"""Scores the cases given as JSON on standard input by scikit-learn's metrics."""

import json
import sys

import numpy as np
from sklearn import metrics


def run(case):
    weights = {"sample_weight": case["weights"]}
    labels, values, classes = case["labels"], np.array(case["values"]), case.get("classes")
    if not classes:
        return {"r2": metrics.r2_score(labels, values, **weights)}
    # They were float32, and scikit-learn wants them to sum to one in float64.
    values /= values.sum(axis=1, keepdims=True)
    guesses = case["guesses"]
    two = len(classes) == 2
    average = {"pos_label": case["positive"]} if two else {"average": "macro"}
    shared = {**weights, **average, "zero_division": 0}
    return {
        "accuracy": metrics.accuracy_score(labels, guesses, **weights),
        "precision": metrics.precision_score(labels, guesses, **shared),
        "recall": metrics.recall_score(labels, guesses, **shared),
        "f1": metrics.f1_score(labels, guesses, **shared),
        "brier": metrics.brier_score_loss(labels, values, labels=classes, **weights),
    }


json.dump([run(case) for case in json.load(sys.stdin)], sys.stdout)
