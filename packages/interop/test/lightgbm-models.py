"""Trains LightGBM models for each seed given, and prints them as JSON with their outputs on hard rows.

To record the fixture: python lightgbm-models.py 0 | gzip -9n > fixtures/lightgbm.json.gz
"""

import json
import sys

import lightgbm
import numpy as np
import pandas as pd

TINY = float(np.float32(1e-35))
COLOURS = ["zinc", "grün", "a b", "red", "Blue"]
CASES = {
    "regression": {},
    "zero as missing": {"zero_as_missing": True},
    "no missing": {"use_missing": False},
    "stumps": {"min_data_in_leaf": 1000},
    "frame": {"objective": "huber"},
    "binary": {"objective": "binary"},
    "cross entropy": {"objective": "cross_entropy"},
    "multiclass": {"objective": "multiclass", "num_class": 3},
    "one against all": {"objective": "multiclassova", "num_class": 3},
    "poisson": {"objective": "poisson"},
    "tweedie": {"objective": "tweedie"},
    "ranking": {"objective": "lambdarank"},
    "dart": {"boosting": "dart", "drop_rate": 0.5},
    "forest": {"objective": "binary", "boosting": "rf", "bagging_freq": 1, "bagging_fraction": 0.6},
    "sigmoid": {"objective": "binary", "sigmoid": 0.7},
    "sigmoid against all": {"objective": "multiclassova", "num_class": 3, "sigmoid": 2.5},
    "sqrt": {"reg_sqrt": True},
    "sqrt of a quantile": {"objective": "quantile", "alpha": 0.1, "reg_sqrt": True},
    "frame, rare": {},
    "frame, ordered": {},
    "frame, ordered, zero as missing": {"zero_as_missing": True},
    "frame, ordered, no missing": {"use_missing": False},
    "frame, ordered numbers": {},
    "frame, named features": {},
}


def table(random, rows):
    """Column 1 has zeros and missing values, 2 only zeros, 3 needs float64, and 4 and 5 are categories."""
    values = random.normal(size=(rows, 6))
    values[random.random(rows) < 0.3, 1:3] = 0
    values[random.random(rows) < 0.2, 1] = np.nan
    values[:, 3] = 1.7e9 + random.integers(0, 50, rows)
    values[:, 4] = random.integers(0, 40, rows)
    values[:, 5] = random.integers(0, len(COLOURS), rows)
    values[random.random(rows) < 0.1, 4] = np.nan
    plain = np.nan_to_num(values, nan=2)
    signal = plain[:, 0] + np.sign(plain[:, 1]) + (plain[:, 2] == 0) + (plain[:, 3] % 50 > 20)
    return values, signal + plain[:, 4] % 3 - plain[:, 5] % 2 + random.normal(size=rows)


def frame_of(name, random, values):
    frame = pd.DataFrame(values, columns=list("abcdef"))
    frame["e"] = pd.Categorical(frame["e"] * 10, ordered="ordered numbers" in name)
    codes = frame["f"].astype(int).to_numpy(copy=True)
    if "rare" in name:
        # The last colour is in one row, and a count has the very range of the colours' codes.
        codes[1:] %= len(COLOURS) - 1
        codes[0] = len(COLOURS) - 1
        frame["c"] = random.integers(0, len(COLOURS), len(frame))
    if "ordered" in name:
        codes[random.random(len(codes)) < 0.1] = -1
        frame["c"] = (frame["c"] > 0).astype(int)
    frame["f"] = pd.Categorical.from_codes(codes, COLOURS, ordered="ordered" in name)
    return frame


def hard_rows(random, model, values):
    """Each cell may be put on one of its thresholds, beside one, or on a special value."""
    rows = values[:60].copy()
    splits = model.trees_to_dataframe().query("decision_type == '<='")
    for column, name in enumerate(model.feature_name()):
        cuts = np.array([t for t in splits[splits.split_feature == name].threshold if abs(t) < 1e30])
        special = [np.nan, 0, TINY, -TINY, 2 * TINY, -2 * TINY, 1e-40]
        if column >= 4:
            special = [np.nan, 0, -1, -0.5, 2.5, 77, 1e6]
        choices = [*cuts, *np.nextafter(cuts, np.inf), *np.nextafter(cuts, -np.inf), *special * 3]
        changed = random.random(len(rows)) < 0.6
        rows[changed, column] = random.choice(choices, changed.sum())
    return rows


def run(seed, name, given):
    random = np.random.default_rng([seed, len(name)])
    values, signal = table(random, 900)
    parameters = {"objective": "regression", "num_leaves": 12, "verbose": -1, "num_threads": 1}
    parameters |= {"min_data_per_group": 5, "cat_smooth": 1, "learning_rate": 0.4, **given}
    classes = given.get("num_class", 1 if parameters["objective"] in ("regression", "huber", "quantile") else 2)
    labels = signal if classes == 1 else np.clip(np.floor(signal / 2), 0, classes - 1)
    frame = frame_of(name, random, values)
    group = [30] * 30 if name == "ranking" else None
    is_frame = name.startswith("frame")
    if is_frame:
        data = lightgbm.Dataset(frame, labels, categorical_feature=["e"] if "named" in name else "auto")
    else:
        data = lightgbm.Dataset(values, labels, group=group, categorical_feature=[4, 5])
    model = lightgbm.train(parameters, data, 4)

    if is_frame:
        colours = [*COLOURS[::-1], "unseen"] * 10
        rows = frame[:60].assign(f=pd.Categorical(colours, ordered=frame["f"].cat.ordered))
    else:
        rows = pd.DataFrame(hard_rows(random, model, values)).add_prefix("f")
    given_rows = rows if is_frame else rows.to_numpy()
    # A forest's raw scores and contributions are sums over its trees, not means.
    share = 1 / 4 if name == "forest" else 1
    return {
        "name": name,
        "text": model.model_to_string(),
        "rows": rows.astype(object).where(rows.notna(), None).to_dict("records"),
        "margin": (model.predict(given_rows, raw_score=True).ravel() * share).tolist(),
        "prediction": model.predict(given_rows).ravel().tolist(),
        "contribs": (model.predict(given_rows, pred_contrib=True).ravel() * share).round(7).tolist(),
    }


json.dump([run(int(seed), *case) for seed in sys.argv[1:] for case in CASES.items()], sys.stdout)
