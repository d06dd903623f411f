"""With "write", saves a table of every type. Otherwise checks that each named output holds its columns."""

import datetime as dt
import json
import sys
from decimal import Decimal

import duckdb
import pandas as pd
import polars as pl
import pyarrow as pa
import pyarrow.parquet as pq

MIDNIGHT = 1_704_067_200
COLUMNS = {
    "x": ([1.0, 2.0, 3.0], pa.float64()),
    "single": ([0.1, None, float("-inf")], pa.float32()),
    "flag": ([True, None, False], pa.bool_()),
    "small": ([-128, None, 5], pa.int8()),
    "u32": ([2**32 - 1, None, 0], pa.uint32()),
    "id": ([2**63 - 1, None, -(2**53) - 1], pa.int64()),
    "u64": ([2**64 - 1, None, 0], pa.uint64()),
    "none": ([None] * 3, pa.int32()),
    "word": (["007", None, '=1\t"é",\n'], pa.string()),
    "blank": (["", "NA", None], pa.string()),
    "price": ([Decimal("12345678901234567890.10"), None, Decimal("-0.05")], pa.decimal128(22, 2)),
    "long": ([Decimal(10**40 + 1), None, Decimal(-1)], pa.decimal256(45, 0)),
    "day": ([dt.date(2024, 2, 29), None, dt.date(1969, 12, 31)], pa.date32()),
    "naive": ([MIDNIGHT * 10**9, MIDNIGHT * 10**9 + 1, -1], pa.timestamp("ns")),
    "zoned": ([MIDNIGHT * 10**6, None, MIDNIGHT * 10**6 + 1500], pa.timestamp("us", "Asia/Tokyo")),
    "coarse": ([MIDNIGHT, None, MIDNIGHT + 1], pa.timestamp("s")),
    "clock": ([0, None, 86_399_999_999], pa.time64("us")),
    "short clock": ([1, None, 86_399], pa.time32("s")),
    "wait": ([-1_500_000_001, None, 0], pa.duration("ns")),
}
table = pa.table({name: pa.array(*column) for name, column in COLUMNS.items()})

if sys.argv[1] == "write":
    pq.write_table(table, "in.parquet")
    with pa.ipc.new_file("in.feather", table.schema) as file:
        file.write(table)
    print(",".join(COLUMNS))
    sys.exit()


def read(name):
    if name.endswith("parquet"):
        return pq.read_table(name)
    return (pa.ipc.open_stream if name.endswith("arrows") else pa.ipc.open_file)(name).read_all()


source, *outputs = sys.argv[1:]
predictions = []
for name in outputs:
    if name.endswith(("parquet", "feather", "arrows")):
        found = read(name)
        found.validate(full=True)
        # Parquet has no unit of seconds.
        expected = read("in.parquet" if name.endswith("parquet") else source)
        for column in COLUMNS:
            assert found[column].equals(expected[column]), (name, found[column], expected[column])
        frame = found.select(["prediction"]).to_pandas()
        if name.endswith("parquet"):
            assert len(pd.read_parquet(name)) == 3
            assert pl.read_parquet(name, columns=["id"])["id"].to_list() == COLUMNS["id"][0]
            assert duckdb.sql(f"select max(u64), max(u32), min(price) from '{name}'").fetchone() == (2**64 - 1, 2**32 - 1, Decimal("-0.05"))
    elif "json" in name:
        with pd.io.common.get_handle(name, "r", compression="infer", encoding="utf-8") as file:
            text = file.handle.read()
        text = f"[{','.join(text.splitlines())}]" if "jsonl" in name else text
        frame = pd.DataFrame(json.loads(text, parse_float=Decimal), dtype=object)
        for column in "x flag small u32 id u64 none word blank price long".split():
            assert frame[column].tolist() == COLUMNS[column][0], (name, column)
    else:
        frame = pd.read_csv(name, sep="\t" if "tsv" in name else ",", dtype=str)
        assert frame["price"][0] == "12345678901234567890.10" and frame["single"][0] == "0.1"
        assert frame["word"][2] == "'" + COLUMNS["word"][0][2].rstrip() + "\n"
    if "naive" in frame:
        for column in ("naive", "zoned", "coarse"):
            # pandas takes the format of the first cell for all of them.
            times = pd.to_datetime(frame[column]).dropna().tolist()
            assert times == table[column].to_pandas().dropna().tolist(), (name, column)
    predictions.append(frame["prediction"].astype(float).astype("float32").tolist())
print(json.dumps(predictions))
