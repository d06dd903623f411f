"""Trains XGBoost, LightGBM or scikit-learn once, in a process of its own. The twin of src/run-gbt.ts."""

import importlib
import json
import re
import resource
import sys
import time
from pathlib import Path

import numpy as np
import scipy.sparse


def train_xgboost(xgboost, job, values, labels, held):
    """QuantileDMatrix is XGBoost's fastest and leanest way in for hist."""
    objectives = {
        "regression": "reg:squarederror",
        "binary": "binary:logistic",
        "multiclass": "multi:softprob",
        "ranking": "rank:ndcg",
    }
    parameters = {
        "objective": objectives[job["task"]],
        "tree_method": job["treeMethod"],
        "eta": job["eta"],
        "max_depth": job["maxDepth"],
        "max_leaves": job["maxLeaves"],
        "grow_policy": "lossguide" if job["maxLeaves"] else "depthwise",
        "nthread": job["threads"],
    }
    if job["outputs"] > 1:
        parameters["num_class"] = job["outputs"]
    types = ["c" if i in job["categorical"] else "q" for i in range(job["columns"])]
    matrix = xgboost.QuantileDMatrix if job["treeMethod"] == "hist" else xgboost.DMatrix
    common = {"feature_types": types, "enable_categorical": True, "nthread": job["threads"]}
    data = matrix(values, labels, group=queries(job, labels), **common)
    evals = [(matrix(*held, ref=data, **common), "valid")] if held else []
    if held:
        parameters["eval_metric"] = "auc"
    model = xgboost.train(parameters, data, job["rounds"], evals=evals, verbose_eval=False)
    return model.inplace_predict


def lightgbm_task(job):
    return {
        "objective": "lambdarank" if job["task"] == "ranking" else job["task"],
        "num_class": job["outputs"],
        "num_threads": job["threads"],
        "verbose": -1,
    }


def train_lightgbm(lightgbm, job, values, labels, held):
    """With XGBoost's limits on leaves, and its penalty, in place of LightGBM's own."""
    parameters = {
        **lightgbm_task(job),
        "metric": "auc" if held else "None",
        "learning_rate": job["eta"],
        "max_depth": job["maxDepth"] or -1,
        "num_leaves": job["maxLeaves"] or 2 ** job["maxDepth"],
        "min_data_in_leaf": 1,
        "min_sum_hessian_in_leaf": 1,
        "lambda_l2": 1,
        "max_bin": 255,
    }
    data = lightgbm.Dataset(
        values, labels, group=queries(job, labels), categorical_feature=job["categorical"]
    )
    sets = [data.create_valid(*held)] if held else []
    return lightgbm.train(parameters, data, job["rounds"], valid_sets=sets).predict


def train_sklearn(sklearn, job, values, labels, held):
    """Classic GBDT, which has no threads."""
    model = sklearn.ensemble.GradientBoostingClassifier(
        n_estimators=job["rounds"], learning_rate=job["eta"], max_depth=job["maxDepth"]
    ).fit(values, labels)
    return lambda rows: model.predict_proba(rows)[:, 1]


def queries(job, labels):
    rows = job["queryRows"]
    return [rows] * (len(labels) // rows) if job["task"] == "ranking" else None


def load(job, name):
    def read(part, kind):
        return np.fromfile(Path(job["folder"]) / f"{name}-{part}.bin", kind)

    values = read("values", np.float32)
    if not job["sparse"]:
        return values.reshape(-1, job["columns"])
    offsets = read("offsets", np.int32)
    shape = (len(offsets) - 1, job["columns"])
    return scipy.sparse.csr_matrix((values, read("indices", np.int32), offsets), shape)


def peak_memory():
    if sys.platform != "linux":
        return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    return 1024 * int(re.search(r"VmHWM:\s*(\d+)", Path("/proc/self/status").read_text())[1])


def main(name, job):
    library = importlib.import_module(name)
    if name == "sklearn":
        importlib.import_module("sklearn.ensemble")
    folder = Path(job["folder"])
    values = load(job, "train")
    labels = np.fromfile(folder / "labels.bin", np.float32)

    held = None
    if job.get("validate"):
        held = (load(job, "test"), np.fromfile(folder / "test-labels.bin", np.float32))

    train = {"xgboost": train_xgboost, "lightgbm": train_lightgbm, "sklearn": train_sklearn}[name]
    for _ in range(job["warmUps"]):
        train(library, job, values, labels, held)
    started = time.perf_counter()
    predict = train(library, job, values, labels, held)
    seconds = time.perf_counter() - started
    peak = peak_memory()

    predict(load(job, "test")).astype(np.float32).tofile(folder / "predictions.bin")
    print(json.dumps({"version": library.__version__, "seconds": seconds, "peakBytes": peak}))


if __name__ == "__main__":
    main(sys.argv[1], json.loads(sys.argv[2]))
