"""Trains LightGBM on the cases given as JSON on standard input; prints its predictions for their first rows."""

import json
import sys

import lightgbm
import numpy as np

ROWS = 200


def run(case):
    values = np.array(case["values"], dtype=np.float32).reshape(-1, case["columns"])
    fixed = {"objective": "l2", "verbose": -1, "num_threads": 1, "min_data_in_bin": 1}
    data = lightgbm.Dataset(values, np.array(case["labels"]), categorical_feature=case["categorical"])
    model = lightgbm.train({**fixed, **case["parameters"]}, data)
    return [round(value, 6) for value in model.predict(values[:ROWS])]


json.dump([run(case) for case in json.load(sys.stdin)], sys.stdout)
