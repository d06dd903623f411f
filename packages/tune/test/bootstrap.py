"""For each case: two models' scores, and the width of a 95% bootstrap interval of their difference over whole groups."""
import json
import sys

import numpy as np
from sklearn import metrics

SCORES = {
    "rmse": metrics.root_mean_squared_error,
    "r2": metrics.r2_score,
    "auc": metrics.roc_auc_score,
    "f1": lambda labels, chances, **options: metrics.f1_score(labels, chances > 0.5, **options),
}


def bootstrap(case):
    labels, weights, groups, predictions = (np.array(case[key]) for key in ("labels", "weights", "groups", "predictions"))
    count = groups.max() + 1

    def scores(times):
        return [SCORES[case["metric"]](labels, own, sample_weight=weights * times[groups]) for own in predictions]

    draws = np.random.default_rng(0).multinomial(count, np.full(count, 1 / count), 500)
    lower, upper = np.quantile([np.diff(scores(times)) for times in draws], [0.025, 0.975])
    return {"scores": scores(np.ones(count)), "width": upper - lower}


json.dump([bootstrap(case) for case in json.load(sys.stdin)], sys.stdout)
