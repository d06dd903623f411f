"""Trains scikit-learn on the cases given as JSON on standard input; prints its training margins."""

import json
import sys

import numpy as np
from sklearn.ensemble import GradientBoostingClassifier, GradientBoostingRegressor


def run(case):
    values = np.reshape(case["values"], (-1, case["columns"]))
    kind = GradientBoostingClassifier if case["classes"] else GradientBoostingRegressor
    model = kind(
        n_estimators=case["rounds"],
        learning_rate=case["eta"],
        max_depth=case["maxDepth"],
        random_state=0,
    ).fit(values, case["labels"], sample_weight=case["weights"])
    margins = model.decision_function(values) if case["classes"] else model.predict(values)
    return margins.ravel().round(7).tolist()


json.dump([run(case) for case in json.load(sys.stdin)], sys.stdout)
