"""Trains a model on each case's first rows, and refreshes it on its second."""
import json
import sys
import warnings

import numpy as np
import xgboost as xgb

warnings.simplefilter("ignore")


def matrix(rows, case):
    data = xgb.DMatrix(
        np.array(rows["values"], dtype=np.float32),
        label=rows["labels"],
        feature_types=["q", "q", "q", "c" if case["categorical"] else "q"],
        enable_categorical=True,
    )
    if "groups" in rows:
        data.set_info(qid=rows["groups"])
    elif "weights" in rows:
        data.set_weight(rows["weights"])
    return data


results = []
for case in json.load(sys.stdin):
    settings = {**case["settings"], "nthread": 1}
    first = xgb.train(settings, matrix(case["first"], case), case["rounds"])
    before = first.save_raw("json").decode()
    update = {**settings, "process_type": "update", "updater": "refresh"}
    second = xgb.train(update, matrix(case["second"], case), case["rounds"], xgb_model=first)
    results.append({"before": before, "after": second.save_raw("json").decode()})
json.dump(results, sys.stdout)
