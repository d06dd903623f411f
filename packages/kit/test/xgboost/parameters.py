"""Prints the names of XGBoost's parameters, from its configurations and its estimators."""

import json

import numpy as np
import xgboost


def names_in(config):
    for name, value in config.items() if isinstance(config, dict) else enumerate(config):
        if isinstance(value, str) and name != "name":
            yield name
        elif isinstance(value, (dict, list)):
            yield from names_in(value)


labels = np.ones(4)
data = xgboost.DMatrix(np.eye(4), labels, label_lower_bound=labels, label_upper_bound=labels)
names = {*xgboost.XGBRanker().get_params(), *xgboost.get_config()}
for parameters in [
    {"tree_method": "exact", "objective": "reg:tweedie", "rate_drop": 0.5},
    {"tree_method": "approx", "objective": "rank:ndcg"},
    {"objective": "survival:aft"},
    {"objective": "reg:pseudohubererror"},
    {"booster": "gblinear"},
]:
    names.update(names_in(json.loads(xgboost.train(parameters, data, 1).save_config())))
print(json.dumps(sorted(names)))
