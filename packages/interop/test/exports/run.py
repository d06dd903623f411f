"""Runs each job given as JSON on standard input in onnxruntime, SQLite or DuckDB, and prints its results or its error."""

import base64
import json
import sqlite3
import sys

import duckdb
import numpy as np
import onnx
import onnxruntime
import pyarrow

SQLITE_LIMIT_PARSER_DEPTH = 12
DTYPES = {"tensor(float)": np.float32, "tensor(double)": np.float64, "tensor(string)": object}


def run_onnx(job):
    model = base64.b64decode(job["model"])
    onnx.checker.check_model(model, full_check=True)
    options = onnxruntime.SessionOptions()
    # One thread adds the trees in order.
    options.intra_op_num_threads = 1
    session = onnxruntime.InferenceSession(model, options)
    inputs = session.get_inputs()
    feed = {own.name: np.array(cells, DTYPES[own.type])[:, None] for own, cells in zip(inputs, job["columns"], strict=True)}
    results = session.run(None, feed)
    outputs = {own.name: values.tolist() for own, values in zip(session.get_outputs(), results)}
    return {"inputs": [[own.name, own.type] for own in inputs], "outputs": outputs}


def each_query(job, fetch):
    """`fetch` gives the names of a query's columns, and its rows without the table's own cells but the first."""
    results = []
    for query in job["queries"]:
        try:
            names, rows = fetch(query, len(job["rows"][0]))
            results.append({"names": names, "rows": rows})
        except (sqlite3.Error, duckdb.Error) as error:
            results.append({"error": str(error)[:500]})
    return results


def run_sqlite(job):
    database = sqlite3.connect(":memory:")
    # SQLite's own defaults, which some builds raise.
    database.setlimit(sqlite3.SQLITE_LIMIT_EXPR_DEPTH, 1000)
    database.setlimit(sqlite3.SQLITE_LIMIT_FUNCTION_ARG, 127)
    # Before 3.46 the parser's stack had this size, and later versions can be given it.
    if sqlite3.sqlite_version_info >= (3, 53):
        database.setlimit(SQLITE_LIMIT_PARSER_DEPTH, 100)
    database.execute(job["create"])
    database.executemany(f"INSERT INTO {job['table']} VALUES ({','.join('?' * len(job['rows'][0]))})", job["rows"])

    def fetch(query, width):
        cursor = database.execute(query)
        return [column[0] for column in cursor.description], [[row[0], *row[width:]] for row in cursor]

    return each_query(job, fetch)


def run_duckdb(job):
    database = duckdb.connect(config={"threads": 1, "autoinstall_known_extensions": False})
    database.execute("SET TimeZone = 'Asia/Tokyo'")
    database.execute(job["create"])
    texts = [[None if cell is None else str(cell) for cell in column] for column in zip(*job["rows"])]
    database.register("given", pyarrow.table({f"c{i}": pyarrow.array(own, "string") for i, own in enumerate(texts)}))
    database.execute(f"INSERT INTO {job['table']} SELECT * FROM given")

    def fetch(query, width):
        table = database.execute(query).to_arrow_table()
        return table.column_names, list(zip(*(own.to_pylist() for own in [table[0], *table.columns[width:]])))

    return each_query(job, fetch)


RUNNERS = {"onnx": run_onnx, "sqlite": run_sqlite, "duckdb": run_duckdb}
json.dump([RUNNERS[job["engine"]](job) for job in json.load(sys.stdin)], sys.stdout)
