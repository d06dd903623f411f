"""Prints what XGBoost and LightGBM do in the cases that the docs describe."""

import inspect
import json
import os
import sys
import tempfile
import warnings

import lightgbm as lgb
import numpy as np
import pandas as pd
import xgboost as xgb

random = np.random.default_rng(0)
X = random.normal(size=(200, 2))
y = X[:, 0] + random.normal(size=200)
grades = (y > 0).astype(int)
DATA = xgb.DMatrix(X, y)
folder = tempfile.TemporaryDirectory()


def outcome(action):
    """What it returns; or the first line of its error."""
    try:
        return action()
    except Exception as error:
        return "error: " + str(error).splitlines()[0]


def trained(parameters={}, data=DATA, rounds=2, **options):
    return xgb.train({"nthread": 1, **parameters}, data, rounds, **options)


def text(booster):
    return booster.save_raw("json").decode()


def trees(booster):
    return json.loads(text(booster))["learner"]["gradient_booster"]["model"]["trees"]


def unseen_categories():
    # Missing values are like "b", and so a split that sends them right tells the two rules apart.
    kinds = ["a", "b", "c", None] * 50
    labels = [0, 9, 1, 9] * 50
    frame = lambda cells: pd.DataFrame({"kind": pd.Categorical(cells)})
    named = trained({"max_depth": 1}, xgb.DMatrix(frame(kinds), labels, enable_categorical=True), 1)
    coded = lambda cells, labels=None: xgb.DMatrix(np.c_[cells], labels, feature_types=["c"], enable_categorical=True)
    by_code = trained({"max_depth": 1}, coded([0, 1, 2, np.nan] * 50, labels), 1)
    light = lgb.train({"verbose": -1, "min_data_per_group": 1}, lgb.Dataset(frame(kinds), labels), 1)
    return {
        "named": outcome(lambda: named.inplace_predict(frame(["new"])).tolist()),
        "namedModel": text(named),
        "codeLeaves": by_code.predict(coded([7, np.nan]), pred_leaf=True).ravel().tolist(),
        "left": trees(by_code)[0]["left_children"][0],
        "codeModel": text(by_code),
        "lightgbm": light.predict(frame(["new", None])).tolist(),
        "lightgbmModel": light.model_to_string(),
    }


def early_stopping():
    valid = xgb.DMatrix(X[150:], y[150:])
    booster = trained({}, xgb.DMatrix(X[:150], y[:150]), 50, evals=[(valid, "v")], early_stopping_rounds=3, verbose_eval=False)
    rounds, best = booster.num_boosted_rounds(), booster.best_iteration
    estimator = xgb.XGBRegressor()
    estimator.load_model(booster.save_raw("json"))
    learning = lgb.Dataset(X[:150], y[:150])
    stop = [lgb.early_stopping(3, verbose=False)]
    light = lgb.train({"verbose": -1}, learning, 200, [lgb.Dataset(X[150:], y[150:])], callbacks=stop, keep_training_booster=True)
    return {
        "model": text(booster),
        "row": X[0].tolist(),
        "best": best,
        "booster": float(booster.predict(DATA)[0]),
        "estimator": float(estimator.predict(X)[0]),
        "continuesFromLast": trained(xgb_model=booster).num_boosted_rounds() == rounds + 2 > best + 3,
        "lightgbmSavesBest": light.model_to_string().count("\nTree=") == light.best_iteration < light.num_trees(),
    }


def unknown_parameter():
    with warnings.catch_warnings(record=True) as said:
        warnings.simplefilter("always")
        trained({"max_dpeth": 2})
    return [str(warning.message) for warning in said]


def saved_missing():
    path = os.path.join(folder.name, "missing.json")
    xgb.XGBRegressor(n_estimators=1, missing=-98765).fit(X, y).save_model(path)
    return "98765" in open(path).read() or "9.8765" in open(path).read()


def libsvm_absent():
    path = os.path.join(folder.name, "rows.svm")
    with open(path, "w") as file:
        file.write("0 0:0\n9 1:1\n" * 20)
    with warnings.catch_warnings(action="ignore"):
        return xgb.DMatrix(path + "?format=libsvm").num_nonmissing()


def leaves(parameters):
    booster = trained(parameters, rounds=1)
    return {"model": text(booster), "leaves": booster.predict(DATA, pred_leaf=True).ravel().tolist()}


def ranker(**groups):
    return trees(trained({"objective": "rank:ndcg"}, xgb.DMatrix(X, grades, **groups)))


def error_at(factor):
    data = xgb.DMatrix(X, y * factor)
    return float(np.mean((trained({}, data, 5).predict(data) / factor - y) ** 2))


def uses_scale_pos_weight(objective):
    given = ({}, {"scale_pos_weight": 5, "verbosity": 0})
    plain, weighted = (trained({"objective": objective, **more}, xgb.DMatrix(X, grades)) for more in given)
    return trees(plain) != trees(weighted)


def lightgbm_covers():
    booster = lgb.train({"verbose": -1}, lgb.Dataset(X, y, weight=np.exp(2 * X[:, 0])), 1)
    return bool(np.isclose(booster.predict(X, pred_contrib=True)[0, -1], booster.predict(X).mean()))


def lightgbm_forest():
    parameters = {"verbose": -1, "boosting": "rf", "bagging_freq": 1, "bagging_fraction": 0.6}
    booster = lgb.train(parameters, lgb.Dataset(X, y), 4)
    return booster.predict(X[:1], raw_score=True)[0] / booster.predict(X[:1])[0]


print(json.dumps({
    "unseen": unseen_categories(),
    "stopping": early_stopping(),
    "unknownParameter": unknown_parameter(),
    "savesMissing": saved_missing(),
    "libsvmPresent": libsvm_absent(),
    "rows": X.tolist(),
    "leaves": leaves({}),
    "prunedLeaves": leaves({"tree_method": "exact", "gamma": 3}),
    "noGroupsIsOneGroup": outcome(lambda: ranker() == ranker(group=[200])),
    "unsortedGroups": outcome(lambda: len(ranker(qid=[0, 1] * 100))),
    "labels": y.tolist(),
    "errorAtScale": [error_at(factor) for factor in (1, 1e-5, 1e20)],
    "cvFolds": inspect.signature(xgb.cv).parameters["nfold"].default,
    "usesScalePosWeight": {name: uses_scale_pos_weight(name) for name in json.load(sys.stdin)},
    "lightgbmCoversAreCounts": lightgbm_covers(),
    "lightgbmForestRawOverValue": lightgbm_forest(),
}))
