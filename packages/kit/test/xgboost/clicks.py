"""Trains lambdarank_unbiased on each job's clicks, and prints its scores for the job's other rows."""
import json
import sys

import numpy as np
import xgboost as xgb

scores = []
for job in json.load(sys.stdin):
    clicks = xgb.DMatrix(np.array(job["rows"]), label=job["clicks"], qid=job["queries"], nthread=1)
    settings = {"objective": "rank:ndcg", "lambdarank_unbiased": True, "nthread": 1, **job["settings"]}
    booster = xgb.train(settings, clicks, job["rounds"])
    scores.append(booster.predict(xgb.DMatrix(np.array(job["scored"]), nthread=1)).tolist())
json.dump(scores, sys.stdout)
