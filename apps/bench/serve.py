"""Makes a model with XGBoost, or times XGBoost on it. The twin of src/serve-gbt.ts."""

import json
import statistics
import sys
import time
from pathlib import Path

import numpy as np
import xgboost

task, job = sys.argv[1], json.loads(sys.argv[2])
folder = Path(job["folder"])
types = ["c" if i in job["categorical"] else "q" for i in range(job["columns"])]
kinds = {"feature_types": types, "enable_categorical": True}


def rows_of(name):
    return np.fromfile(folder / f"{name}-values.bin", np.float32).reshape(-1, job["columns"])


def timed(work, calls):
    """The first call's seconds, the median of the others', and the result."""
    seconds = []
    for _ in range(1 + calls):
        started = time.perf_counter()
        result = work()
        seconds.append(time.perf_counter() - started)
    return seconds[0], statistics.median(seconds[1:]), result


def train():
    labels = np.fromfile(folder / "labels.bin", np.float32)
    data = xgboost.QuantileDMatrix(rows_of("train"), labels, **kinds)
    objective = "binary:logistic" if job["task"] == "binary" else "reg:squarederror"
    parameters = {"objective": objective, "eta": 0.1, "max_depth": job["depth"]}
    xgboost.train(parameters, data, job["trees"]).save_model(folder / "model.ubj")
    return {}


def serve():
    model = xgboost.Booster({"nthread": job["threads"]}, model_file=folder / "model.ubj")
    model.set_param("nthread", job["threads"])
    rows = rows_of("test")
    first, batch, predictions = timed(lambda: model.inplace_predict(rows), job["calls"])
    some = rows[: job["shapRows"]]
    _, shap, values = timed(
        lambda: model.predict(xgboost.DMatrix(some, **kinds), pred_contribs=True), 1
    )
    model.set_param("nthread", 1)
    singles = [rows[i : i + 1] for i in range(job["singleRows"])]
    _, each, _ = timed(lambda: [model.inplace_predict(row) for row in singles], job["calls"])
    np.concatenate([predictions, values.ravel()]).tofile(folder / "xgboost.bin")
    return {"first": first, "batch": batch, "shap": shap, "row": each / len(singles)}


print(json.dumps(train() if task == "train" else serve()))
