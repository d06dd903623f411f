"""Writes random columns of many pages, batches and blocks into the folder given, with their cells as JSON."""

import json
import sys
from pathlib import Path

import duckdb
import numpy as np
import polars as pl
import pyarrow as pa
import pyarrow.parquet as parquet

folder = Path(sys.argv[1])
random = np.random.default_rng(1)
ROWS = 40_000


def holed(values, share=0.2):
    return pa.array(values, mask=random.random(ROWS) < share)


table = pa.table(
    {
        "long": holed(random.integers(-(2**63), 2**63 - 1, ROWS)),
        "short": pa.array(random.integers(-(2**31), 2**31 - 1, ROWS, np.int32)),
        "sorted": holed(np.sort(random.integers(0, 50, ROWS)), 0.999),
        "real": holed(random.integers(1, 8000, ROWS) / 8 + 1 / 16),
        "flag": holed(random.random(ROWS) < 0.1),
        "word": holed([f"a fairly long word {number}" for number in random.integers(0, 3000, ROWS)]),
        "same": holed(["x"] * ROWS),
    }
)
cells = {name: [None if cell is None else str(cell).lower() for cell in column] for name, column in table.to_pydict().items()}
(folder / "cells.json").write_text(json.dumps(cells))

deltas = dict(long="DELTA_BINARY_PACKED", short="DELTA_BINARY_PACKED", sorted="BYTE_STREAM_SPLIT", real="BYTE_STREAM_SPLIT", flag="RLE", word="DELTA_BYTE_ARRAY", same="DELTA_LENGTH_BYTE_ARRAY")
for version, codec in [("1.0", "gzip"), ("2.0", "lz4")]:
    options = dict(data_page_version=version, data_page_size=20_000, row_group_size=25_000, write_page_checksum=True, write_page_index=True)
    # A dictionary that outgrows its page gives way to plain values.
    parquet.write_table(table, folder / f"fallback-{version}.parquet", compression=codec, dictionary_pagesize_limit=30_000, **options)
    parquet.write_table(table, folder / f"deltas-{version}.parquet", compression="none", use_dictionary=False, column_encoding=deltas, **options)
    duckdb.sql(f"copy (from \"table\") to '{folder}/duckdb-{version}.parquet' (parquet_version v{version[0]})")
polars = pl.from_arrow(table)
polars.write_parquet(folder / "polars.parquet")
polars.write_csv(folder / "polars.csv.zst", compression="zstd")
for codec in ["lz4", "zstd"]:
    polars.write_ipc(folder / f"polars-{codec}.feather", compression=codec)
    with pa.ipc.new_stream(folder / f"pyarrow-{codec}.arrows", table.schema, options=pa.ipc.IpcWriteOptions(compression=codec)) as writer:
        writer.write_table(table, max_chunksize=30_001)
