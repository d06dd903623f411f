"""Loads each model given as JSON on standard input into XGBoost, and prints its outputs on some rows."""

import json
import sys

import numpy as np
import pandas as pd
import xgboost


def run(case):
    model = xgboost.Booster(model_file=bytearray(case["model"].encode()))
    if "frame" in case:
        frame = pd.DataFrame(case["frame"])
        for name, kind in zip(model.feature_names, model.feature_types):
            # In another order than the model's, so that XGBoost must find them by name.
            levels = sorted({value for value in case["frame"][name] if value is not None})[::-1]
            frame[name] = pd.Categorical(case["frame"][name], levels) if kind == "c" else frame[name]
        data = xgboost.DMatrix(frame, enable_categorical=True)
    else:
        rows = np.array(case["rows"], dtype=float).reshape(-1, model.num_features())
        data = xgboost.DMatrix(rows, feature_types=model.feature_types, enable_categorical=True)
    kinds = {"value": {}, "margin": {"output_margin": True}, "leaf": {"pred_leaf": True}}
    kinds |= {"values": {"pred_contribs": True}, "interactions": {"pred_interactions": True}}
    result = {kind: model.predict(data, **how).ravel().tolist() for kind, how in kinds.items()}
    return {**result, "gains": model.get_score(importance_type="gain")}


json.dump([run(case) for case in json.load(sys.stdin)], sys.stdout)
