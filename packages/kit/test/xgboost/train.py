"""Trains XGBoost on the cases given as JSON on standard input; prints its trees and margins."""

import json
import sys

import numpy as np
import scipy.sparse
import xgboost

PRUNED = 2147483647


def matrix(case, values, **fields):
    array = np.array(values, dtype=float).astype(np.float32).reshape(-1, case["columns"])
    if case.get("absent") == "missing":
        rows, columns = np.nonzero(~np.isnan(array))
        array = scipy.sparse.csr_matrix((array[rows, columns], (rows, columns)), shape=array.shape)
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
    # Pruned nodes stay in the file, so the others are numbered afresh.
    kept = [node for node, feature in enumerate(tree["split_indices"]) if feature != PRUNED]
    width = int(tree["tree_param"]["size_leaf_vector"])
    nodes = []
    for node in kept:
        left = tree["left_children"][node]
        if left < 0:
            nodes.append(None)
            continue
        threshold = tree["split_conditions"][node]
        rule = sets.get(node, "-Infinity" if threshold == -np.inf else threshold)
        gain = tree["loss_changes"][node]
        # The children's scores together are the gain plus the node's own score.
        squares = sum(weight**2 for weight in tree["base_weights"][node * width :][:width])
        scale = gain + squares * (tree["sum_hessian"][node] / width + penalty)
        feature, default_left = tree["split_indices"][node], tree["default_left"][node]
        nodes.append([kept.index(left), feature, rule, default_left, gain, float(f"{scale:.3g}")])
    return nodes


def fields_of(case):
    rows = len(case["values"]) // case["columns"]
    labels = np.array(case["labels"], dtype=float).reshape(rows, -1)
    fields = {"label": labels, "weight": case.get("weights"), "qid": case.get("groups")}
    if case["parameters"]["objective"] == "survival:aft":
        bounds = np.nan_to_num(labels, nan=np.inf)
        fields.update(label=None, label_lower_bound=bounds[:, 0], label_upper_bound=bounds[:, 1])
    if case.get("baseMargins"):
        fields["base_margin"] = np.reshape(case["baseMargins"], (rows, -1))
    return fields


def run(case):
    data = matrix(case, case["values"], **fields_of(case))
    parameters = {"tree_method": "hist", **case["parameters"], "nthread": 1}
    rates = parameters.pop("eta")
    booster = xgboost.Booster({**parameters, "eval_metric": case["metrics"]}, [data])
    for round in range(case["rounds"]):
        eta = rates[round] if isinstance(rates, list) else rates
        # Setting any parameter makes aft-nloglik forget its scale, unless that is set too.
        booster.set_param({"eta": eta, **{k: v for k, v in parameters.items() if "aft_" in k}})
        booster.update(data, round)
    probes = booster.predict(matrix(case, case["probes"]), output_margin=True)
    result = {"probes": [float(str(margin)) for margin in probes.ravel()]}
    if not case.get("probesOnly"):
        model = json.loads(booster.save_raw("json"))["learner"]["gradient_booster"]["model"]
        result["trees"] = [describe(tree, parameters["lambda"]) for tree in model["trees"]]
        scores = [entry.split(":") for entry in booster.eval(data).split("\teval-")[1:]]
        result["scores"] = [score for _, score in scores]
    return result


json.dump({"version": xgboost.__version__, "results": [run(c) for c in json.load(sys.stdin)]}, sys.stdout)
