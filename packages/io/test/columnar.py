"""Writes one table with pyarrow, in each binary format, into the folder given. fixtures/pyarrow/ holds one run's output."""

import datetime
import decimal
import sys
from pathlib import Path

import pyarrow as pa
import pyarrow.parquet as parquet

days = [datetime.datetime(2024, 4, 7, 12), None, datetime.datetime(1969, 12, 31)]
table = pa.table(
    {
        "double": [0.1, None, -2.5],
        "half": pa.array([0.5, None, 2], pa.float32()).cast(pa.float16()),
        "long": [1, None, -(2**40)],
        "byte": pa.array([200, None, 0], pa.uint8()),
        "flag": [True, None, False],
        "money": pa.array([decimal.Decimal("12.34"), None, decimal.Decimal("-0.05")], pa.decimal128(9, 2)),
        "day": pa.array([day and day.date() for day in days]),
        "moment": pa.array(days, pa.timestamp("ns", "Europe/Oslo")),
        "clock": pa.array([datetime.time(13, 30), None, datetime.time(0)]),
        "word": ["Côte", None, "x"],
        "level": pa.array(["b", None, "a"]).dictionary_encode(),
        "nested": [[1], None, []],
        "__index_level_0__": [7, 8, 9],
    }
)
folder = Path(sys.argv[1])
for codec in ["none", "snappy", "gzip", "zstd"]:
    parquet.write_table(table, folder / f"{codec}.parquet", compression=codec, row_group_size=2)
for name, make, codec in [("lz4.feather", pa.ipc.new_file, "lz4"), ("zstd.arrows", pa.ipc.new_stream, "zstd")]:
    with make(folder / name, table.schema, options=pa.ipc.IpcWriteOptions(compression=codec)) as writer:
        writer.write_table(table, max_chunksize=2)
