"""Writes one table into the folder given, as pandas, Polars, pyarrow, DuckDB and openpyxl each can."""

import datetime as dt
import sys
import warnings
from decimal import Decimal
from pathlib import Path

import duckdb
import openpyxl
import pandas as pd
import polars as pl
import pyarrow as pa
import pyarrow.csv
import pyarrow.parquet

warnings.simplefilter("ignore")
folder = Path(sys.argv[1])
ROWS = 60


def column(cell, kind=None):
    """writers.peers.ts has the same formulas. One row has only its first cell."""
    return pa.array([None if row == 7 else cell(row) for row in range(ROWS)], kind)


table = pa.table(
    {
        "row": range(ROWS),
        "whole": column(lambda row: (row - 20) * 1001),
        "real": column(lambda row: (row - 30) / 7),
        "flag": column(lambda row: row % 3 == 0),
        "word": column(lambda row: ["København", 'a "b", c', "東京"][row % 3]),
        "level": column(lambda row: ["low", "mid", "high"][row % 3]).dictionary_encode(),
        "day": column(lambda row: dt.date(1969, 12, 1) + dt.timedelta(days=400 * row)),
        "moment": column(lambda row: dt.datetime(2024, 4, 7) + dt.timedelta(seconds=27000.25 * row)),
        "span": column(lambda row: dt.timedelta(seconds=93600.5 * row)),
        "money": column(lambda row: Decimal(115 * row - 1000) / 100, pa.decimal128(9, 2)),
    }
)


def each(writer, kind, codecs, write):
    for codec in codecs:
        write(str(folder / f"{writer}-{codec or 'plain'}.{kind}"), codec)


def through(write):
    """For a writer of text that leaves compression to its stream."""

    def compressed(path, codec):
        with pa.output_stream(path, compression=codec) as stream:
            write(stream)

    return compressed


# pandas needs another package to write text in ZSTD, which the three other tools write.
TEXT = [None, "gzip", "bz2", "xz", "zip", "tar"]
PARQUET = [None, "snappy", "gzip", "brotli", "lz4", "zstd"]
frame = table.to_pandas(types_mapper={pa.int64(): pd.Int64Dtype(), pa.bool_(): pd.BooleanDtype()}.get)
each("pandas", "csv", TEXT, lambda path, codec: frame.to_csv(path, compression=codec))
each("pandas", "iso.jsonl", TEXT, lambda path, codec: frame.to_json(path, orient="records", lines=True, date_format="iso", compression=codec))
for orient in ["records", "columns", "index", "split", "table"]:
    each("pandas", f"{orient}.json", TEXT[:2], lambda path, codec: frame.to_json(path, orient=orient, date_format="iso", compression=codec))
frame.to_json(folder / "pandas-plain.epoch.json", orient="records", date_format="epoch")
each("pandas", "parquet", PARQUET, lambda path, codec: frame.to_parquet(path, compression=codec))
each("pandas", "feather", ["uncompressed", "lz4", "zstd"], lambda path, codec: frame.to_feather(path, compression=codec))
frame.to_excel(folder / "pandas-plain.xlsx")

polars = pl.from_arrow(table)
# Polars writes no durations to CSV until they are text.
spelled = polars.with_columns(pl.col("span").dt.to_string("iso"))
POLARS_TEXT = ["uncompressed", "gzip", "zstd"]
each("polars", "csv", POLARS_TEXT, lambda path, codec: spelled.write_csv(path, compression=codec, check_extension=False))
each("polars", "jsonl", POLARS_TEXT, lambda path, codec: polars.write_ndjson(path, compression=codec, check_extension=False))
polars.write_json(folder / "polars-plain.json")
each("polars", "parquet", ["uncompressed", *PARQUET[1:]], lambda path, codec: polars.write_parquet(path, compression=codec))
each("polars", "feather", ["uncompressed", "lz4", "zstd"], lambda path, codec: polars.write_ipc(path, compression=codec))
each("polars", "arrows", ["uncompressed", "lz4", "zstd"], lambda path, codec: polars.write_ipc_stream(path, compression=codec))


def ipc(make):
    def write(path, codec):
        with make(path, table.schema, options=pa.ipc.IpcWriteOptions(compression=codec)) as writer:
            writer.write_table(table, max_chunksize=25)

    return write


each("pyarrow", "csv", [None, "gzip", "zstd", "bz2", "lz4"], through(lambda stream: pyarrow.csv.write_csv(table, stream)))
for version in ["1.0", "2.0"]:
    each("pyarrow", f"{version}.parquet", PARQUET, lambda path, codec: pyarrow.parquet.write_table(table, path, compression=codec, row_group_size=25, data_page_version=version, write_page_checksum=True))
each("pyarrow", "feather", [None, "lz4", "zstd"], ipc(pa.ipc.new_file))
each("pyarrow", "arrows", [None, "lz4", "zstd"], ipc(pa.ipc.new_stream))

duckdb.register("given", table)
# A difference of timestamps is in days and hours. DuckDB overflows when it writes 50 days of hours to Parquet.
duckdb.sql("create table t as select * replace (level::enum('low', 'mid', 'high') as level, (moment + span) - moment as span) from given")
for kind, options, codecs in [
    ("csv", "format csv", ["none", "gzip", "zstd"]),
    ("jsonl", "format json", ["none", "gzip", "zstd"]),
    ("json", "format json, array true", ["none", "gzip", "zstd"]),
    ("v1.parquet", "format parquet", ["uncompressed", *PARQUET[1:], "lz4_raw"]),
    ("v2.parquet", "format parquet, parquet_version v2", ["uncompressed", *PARQUET[1:], "lz4_raw"]),
]:
    each("duckdb", kind, codecs, lambda path, codec: duckdb.sql(f"copy t to '{path}' ({options}, compression {codec})"))

for name, settings in dict(plain={}, mac=dict(epoch=openpyxl.utils.datetime.MAC_EPOCH), iso=dict(iso_dates=True)).items():
    book = openpyxl.Workbook()
    for setting in settings.items():
        setattr(book, *setting)
    for row in [table.column_names, *(list(row.values()) for row in table.to_pylist())]:
        book.active.append(row)
    book.save(folder / f"openpyxl-{name}.xlsx")
