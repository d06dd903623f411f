"""Trains LightGBM once at its defaults, in a process of its own. The twin of src/run-fit.ts."""

import json
import sys
import time
from pathlib import Path

import lightgbm
import numpy as np

from peers import lightgbm_task, load, queries


def main(job):
    """Prints the time at which each of the job's stages was reached, and writes their predictions in turn."""
    folder = Path(job["folder"])
    values = load(job, "train")
    labels = np.fromfile(folder / "labels.bin", np.float32)
    times = []

    started = time.perf_counter()
    data = lightgbm.Dataset(
        values, labels, group=queries(job, labels), categorical_feature=job["categorical"]
    )
    model = lightgbm.train(
        lightgbm_task(job),
        data,
        job["stages"][-1],
        callbacks=[lambda _: times.append(time.perf_counter() - started)],
    )

    test = load(job, "test")
    predictions = [model.predict(test, num_iteration=rounds) for rounds in job["stages"]]
    np.stack(predictions).astype(np.float32).tofile(folder / "predictions.bin")
    print(json.dumps([{"rounds": rounds, "seconds": times[rounds - 1]} for rounds in job["stages"]]))


main(json.loads(sys.argv[1]))
