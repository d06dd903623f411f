"""Trains XGBoost on the cases given as JSON on standard input; prints its trees and margins."""

import json
import sys

import numpy as np
import xgboost


def matrix(case, values, **fields):
    array = np.array(values, dtype=float).astype(np.float32).reshape(-1, case["columns"])
    types = ["c" if i in case["categorical"] else "q" for i in range(case["columns"])]
    return xgboost.DMatrix(array, feature_types=types, enable_categorical=True, nthread=1, **fields)


def describe(tree, penalty):
    """One entry per node: null at a leaf, else [left, feature, rule, default left, gain, scale]."""
    sets = {
        node: tree["categories"][start : start + size]
        for node, start, size in zip(
            tree["categories_nodes"], tree["categories_segments"], tree["categories_sizes"]
        )
    }
    nodes = []
    for node, left in enumerate(tree["left_children"]):
        if left < 0:
            nodes.append(None)
            continue
        threshold = tree["split_conditions"][node]
        rule = sets.get(node, "-Infinity" if threshold == -np.inf else threshold)
        gain = tree["loss_changes"][node]
        # The children's scores together are the gain plus the node's own score.
        scale = gain + tree["base_weights"][node] ** 2 * (tree["sum_hessian"][node] + penalty)
        feature, default_left = tree["split_indices"][node], tree["default_left"][node]
        nodes.append([left, feature, rule, default_left, gain, float(f"{scale:.3g}")])
    return nodes


def run(case):
    rows = len(case["labels"])
    margins = case.get("baseMargins") and np.reshape(case["baseMargins"], (rows, -1))
    data = matrix(
        case, case["values"], label=case["labels"], weight=case.get("weights"), base_margin=margins
    )
    parameters = {**case["parameters"], "tree_method": "hist", "nthread": 1}
    log = {}
    booster = xgboost.train(
        {**parameters, "eval_metric": case["metrics"]},
        data,
        case["rounds"],
        evals=[(data, "train")],
        evals_result=log,
        verbose_eval=False,
    )
    probes = booster.predict(matrix(case, case["probes"]), output_margin=True)
    result = {"probes": [float(str(margin)) for margin in probes.ravel()]}
    if not case.get("probesOnly"):
        model = json.loads(booster.save_raw("json"))["learner"]["gradient_booster"]["model"]
        result["trees"] = [describe(tree, parameters["lambda"]) for tree in model["trees"]]
        result["scores"] = {name: scores[-1] for name, scores in log["train"].items()}
    return result


json.dump({"version": xgboost.__version__, "results": [run(c) for c in json.load(sys.stdin)]}, sys.stdout)
