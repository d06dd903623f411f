"""Splits a real table, and trains the peers on it with their defaults. Also times pandas.read_csv."""

import json
import sys
import time
from pathlib import Path

import numpy as np
import pandas as pd


def load(job):
    import sklearn.datasets

    path = job.get("path")
    if path is None:
        frame = getattr(sklearn.datasets, f"load_{job['name']}")(as_frame=True).frame
    else:
        frame = pd.read_json(path, convert_dates=False) if path.endswith(".json") else pd.read_csv(path)
    return frame.drop(columns=job.get("ignore", [])).dropna(subset=job["target"])


def defaults(job):
    import catboost
    import lightgbm
    import xgboost

    frame = load(job)
    kept = np.random.default_rng(job["split"]).random(len(frame)) < 0.75
    folder = Path(job["folder"])
    frame[kept].to_csv(folder / "train.csv", index=False)
    frame[~kept].to_csv(folder / "test.csv", index=False)

    labels = frame[job["target"]]
    features = frame.drop(columns=job["target"])
    features.columns = [f"f{i}" for i in range(features.shape[1])]
    texts = [name for name in features if not pd.api.types.is_numeric_dtype(features[name])]
    coded = features.astype({name: "category" for name in texts})
    spelled = features.assign(**{name: features[name].fillna("").astype(str) for name in texts})
    kind = "Classifier" if job.get("classes") else "Regressor"
    if job.get("classes"):
        labels = pd.Series(pd.Categorical(labels).codes)
    threads = job["threads"]
    peers = {
        "xgboost": (getattr(xgboost, f"XGB{kind}")(enable_categorical=True, n_jobs=threads), coded),
        "lightgbm": (getattr(lightgbm, f"LGBM{kind}")(verbose=-1, n_jobs=threads), coded),
        "catboost": (
            getattr(catboost, f"CatBoost{kind}")(
                verbose=0, cat_features=texts, thread_count=threads, allow_writing_files=False
            ),
            spelled,
        ),
    }
    results = {}
    truth = labels[~kept].to_numpy()
    for name, (model, rows) in peers.items():
        started = time.perf_counter()
        model.fit(rows[kept], labels[kept])
        seconds = time.perf_counter() - started
        if job.get("classes"):
            likelihood = model.predict_proba(rows[~kept])[np.arange(len(truth)), truth]
            loss = -np.log(np.maximum(likelihood, 1e-16)).mean()
        else:
            loss = np.sqrt(((model.predict(rows[~kept]) - truth) ** 2).mean())
        results[name] = {"loss": float(loss), "seconds": seconds}
    return results


def read(job):
    started = time.perf_counter()
    frame = pd.read_csv(job["path"])
    return {"seconds": time.perf_counter() - started, "sum": float(frame["x0"].sum())}


print(json.dumps({"defaults": defaults, "read": read}[sys.argv[1]](json.loads(sys.argv[2]))))
