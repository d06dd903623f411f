"""Writes small files that would expand to gigabytes into the folder given."""

import struct
import sys
import zipfile
from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.parquet as parquet

folder = Path(sys.argv[1])
zeros = pa.record_batch({"x": np.zeros(1 << 23)})
for name, make in {"zeros.feather": pa.ipc.new_file, "zeros.arrows": pa.ipc.new_stream}.items():
    with make(folder / name, zeros.schema, options=pa.ipc.IpcWriteOptions(compression="zstd")) as writer:
        for _ in range(32):
            writer.write(zeros)

nulls = pa.record_batch({"x": pa.Array.from_buffers(pa.null(), 2_000_000_000, [None])})
with pa.ipc.new_stream(folder / "nulls.arrows", nulls.schema) as writer:
    writer.write(nulls)

text = pa.table({"x": ["0" * (1 << 26)]})
with parquet.ParquetWriter(folder / "text.parquet", text.schema, compression="zstd", write_statistics=False, use_dictionary=False) as writer:
    for _ in range(16):
        writer.write(text)

SHEET = "xl/worksheets/sheet1.xml"


def workbook(name, rows):
    with zipfile.ZipFile(Path(__file__).parent / "fixtures/excel/report.xlsx") as given, zipfile.ZipFile(folder / name, "w", zipfile.ZIP_DEFLATED) as made:
        for entry in set(given.namelist()) - {SHEET}:
            made.writestr(entry, given.read(entry))
        with made.open(SHEET, "w") as sheet:
            for part in [b"<worksheet><sheetData>", *rows, b"</sheetData></worksheet>"]:
                sheet.write(part)


workbook("long.xlsx", [b"<row><c><v>1</v></c></row>" * 40_000] * 300)
workbook("wide.xlsx", [b'<row><c r="XFD%d"><v>1</v></c></row>' % row for row in range(1, 100_000)])

# The same as long.xlsx, but the last entry of its list of contents claims to be small.
content = bytearray((folder / "long.xlsx").read_bytes())
struct.pack_into("<I", content, content.rindex(b"PK\x01\x02") + 24, 1000)
(folder / "understated.xlsx").write_bytes(content)
