"""Writes three rows of each Arrow and Parquet type into the folder given. fixtures/types/ holds one run's output."""

import datetime as dt
import sys
import uuid
from decimal import Decimal
from pathlib import Path

import duckdb
import pandas as pd
import polars as pl
import pyarrow as pa
import pyarrow.parquet as parquet

folder = Path(sys.argv[1])


def column(first, last, kind):
    return pa.array([first, None, last], kind)


def save(name, batches, make=pa.ipc.new_file, **options):
    with make(folder / name, batches[0].schema, options=pa.ipc.IpcWriteOptions(**options)) as writer:
        for batch in batches:
            writer.write(batch)


money = (Decimal("-1.15"), Decimal("0.30"))
long_text = ("Côte", "longer than twelve bytes")
both = {
    "null": pa.nulls(3),
    "int8": column(-128, 127, pa.int8()),
    "uint16": column(65535, 0, pa.uint16()),
    "uint32": column(4_000_000_000, 1, pa.uint32()),
    "int64": column(-(2**63), 2**53 + 1, pa.int64()),
    "uint64": column(2**64 - 1, 5, pa.uint64()),
    "float16": column(-1.5, 2**-24, pa.float32()).cast(pa.float16()),
    "decimal32": column(*money, pa.decimal32(5, 2)),
    "decimal64": column(*money, pa.decimal64(15, 2)),
    "decimal128": column(*money, pa.decimal128(38, 30)),
    "decimal256": column(*money, pa.decimal256(50, 10)),
    "decimal_id": column(Decimal(10**30 + 1), Decimal(-7), pa.decimal128(38, 0)),
    "date64": column(dt.date(2024, 4, 7), dt.date(1969, 12, 31), pa.date64()),
    "seconds": column(1712491200, -86400, pa.timestamp("s")),
    "micros": column(1712491200_000600, -86400_000000, pa.timestamp("us", "Asia/Tokyo")),
    "nanos": column(1712491200_000000001, -1, pa.timestamp("ns")),
    "time32": column(48600, 0, pa.time32("s")),
    "time64": column(48600_500000000, 0, pa.time64("ns")),
    **{
        f"duration_{unit}": column(93600 * per, -1800 * per, pa.duration(unit))
        for unit, per in dict(s=1, ms=10**3, us=10**6, ns=10**9).items()
    },
    "large_utf8": column(*long_text, pa.large_string()),
    "utf8_view": column(*long_text, pa.string_view()),
    "binary_text": column(*(text.encode() for text in long_text), pa.binary()),
    "binary": column(b"\xff\xfe", b"", pa.binary()),
    "fixed": column(b"ab", b"cd", pa.binary(2)),
    "uuid": column(uuid.UUID(int=1).bytes, uuid.UUID(int=2**128 - 1).bytes, pa.uuid()),
    "bool8": pa.ExtensionArray.from_storage(pa.bool8(), column(7, 0, pa.int8())),
    "list": column([1], [], pa.list_(pa.int8())),
    "empty_list": pa.nulls(3, pa.list_(pa.int8())),
    "fixed_list": pa.array([[1], [2], [3]], pa.list_(pa.int8(), 1)),
    "struct": column({"a": "x", "b": 1}, {"a": "y"}, pa.struct({"a": pa.dictionary(pa.int8(), pa.string()), "b": pa.int8()})),
    "map": column([("a", 1)], [], pa.map_(pa.string(), pa.int8())),
}
only_arrow = {
    "decimal_hundreds": column(Decimal(1200), Decimal(-100), pa.decimal128(5, -2)),
    "interval": column((0, 1, 7200 * 10**9), (0, 0, -1800 * 10**9), pa.month_day_nano_interval()),
    "months": column((1, 0, 0), (0, 1, 0), pa.month_day_nano_interval()),
    "runs": pa.RunEndEncodedArray.from_arrays([2, 3], ["a", None]),
    "binary_view": column(*(text.encode() for text in long_text), pa.binary_view()),
    "list_view": column([1], [], pa.large_list_view(pa.int8())),
    "sparse_union": pa.UnionArray.from_sparse(pa.array([0, 0, 0], pa.int8()), [pa.array([1, 2, 3])]),
    "dense_union": pa.UnionArray.from_dense(pa.array([0, 0, 0], pa.int8()), pa.array([0, 1, 2], pa.int32()), [pa.array([1, 2, 3])]),
}
last = {"last": [1.5, 2.5, 3.5]}
save("all.feather", [pa.table(both | only_arrow | last)])
parquet.write_table(pa.table(both | last), folder / "all.parquet", write_statistics=["empty_list.list.element"])
old = pa.table({name: both[name] for name in ["nanos", "decimal32", "decimal64"]} | last)
parquet.write_table(old, folder / "int96.parquet", use_deprecated_int96_timestamps=True, store_decimal_as_integer=True, store_schema=False)

duckdb.sql(
    f"""copy (from (values (interval '1 day 2 hours', interval 1 month, '00000000-0000-0000-0000-000000000001'::uuid, 1.5),
        (null, null, null, 2.5), (interval 30 minute, interval 1 day, 'ffffffff-ffff-ffff-ffff-ffffffffffff'::uuid, 3.5))
        t(positive_interval, months, uuid, last)) to '{folder}/duckdb.parquet'"""
)
pl.DataFrame({"int128": pl.Series([10**30 + 1, None, -7], dtype=pl.Int128)} | last).write_ipc(folder / "polars.feather")
periods = {
    f"period_{unit}": pd.PeriodIndex(["2024-04-07", None, "1969-12-31"], freq=unit) for unit in ["Y", "Q", "M", "W", "D", "Q-MAR"]
}
pd.DataFrame(periods | last).to_parquet(folder / "pandas.parquet")


def levels(*dictionaries):
    return [pa.record_batch({"level": pa.DictionaryArray.from_arrays([len(values) - 1, 0], values)}) for values in dictionaries]


other = folder / "other"
other.mkdir()
folder = other
save("deltas.arrows", levels(["a", "b"], ["a", "b", "c"]), pa.ipc.new_stream, emit_dictionary_deltas=True, compression="lz4")
save("deltas.feather", levels(["a", "b"], ["a", "b", "c"]), emit_dictionary_deltas=True, compression="zstd")
save("replaced.arrows", levels(["a", "b"], ["x", "y"]), pa.ipc.new_stream)
save("legacy.arrows", levels(["a", "b"]), pa.ipc.new_stream, use_legacy_format=True, metadata_version=pa.ipc.MetadataVersion.V4)

rows = range(40)
encodings = dict(whole="DELTA_BINARY_PACKED", small="DELTA_BINARY_PACKED", real="BYTE_STREAM_SPLIT", word="DELTA_BYTE_ARRAY", text="DELTA_LENGTH_BYTE_ARRAY", flag="RLE")
pages = pa.table(
    {
        "whole": [row**3 for row in rows],
        "small": pa.array([row % 7 or None for row in rows], pa.int32()),
        "real": [row / 4 for row in rows],
        "word": [f"word {row}" for row in rows],
        "text": ["x" * (row % 5 + 1) for row in rows],
        "flag": [row % 3 == 0 for row in rows],
    }
)
options = dict(use_dictionary=False, column_encoding=encodings, write_statistics=False, store_schema=False)
parquet.write_table(pages, folder / "encodings.parquet", compression="none", data_page_version="2.0", **options)
parquet.write_table(pages, folder / "checksums.parquet", compression="none", write_page_checksum=True, **options)
for codec in ["brotli", "lz4", "gzip"]:
    parquet.write_table(pages, folder / f"{codec}.parquet", compression=codec, write_statistics=False, store_schema=False)
