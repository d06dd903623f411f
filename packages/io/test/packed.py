"""Writes fixtures/packed: one small table in each kind of compression and archive."""

import bz2
import io
import lzma
import tarfile
import zipfile
from pathlib import Path

import pyarrow as pa

folder = Path(__file__).parent / "fixtures/packed"
head, tail = b"a,b\n1,x\n2,y\n", b"3,z\n" * 40
text = head + tail
# macOS adds the first, and people the second.
OTHERS = {"__MACOSX/._t.csv": b"\0\5\26\7", "README.md": b"About"}

(folder / "one.bz2").write_bytes(bz2.compress(text))
(folder / "two.bz2").write_bytes(bz2.compress(head) + bz2.compress(tail))
(folder / "one.xz").write_bytes(lzma.compress(text))
(folder / "two.xz").write_bytes(lzma.compress(head, check=lzma.CHECK_CRC32) + bytes(8) + lzma.compress(tail))
(folder / "two.lz4").write_bytes(b"".join(pa.compress(part, "lz4", asbytes=True) for part in [head, tail]))

for name, method in dict(stored=zipfile.ZIP_STORED, deflated=zipfile.ZIP_DEFLATED).items():
    with zipfile.ZipFile(folder / f"{name}.zip", "w", method) as archive:
        archive.mkdir("data")
        for path, content in {**OTHERS, "data/t.csv": text}.items():
            archive.writestr(path, content)

for name, files in {"one.tar.gz": {**OTHERS, "t.csv": text}, "several.tar.gz": {"train.csv": text, "test.csv": text}}.items():
    with tarfile.open(folder / name, "w:gz") as archive:
        for path, content in files.items():
            entry = tarfile.TarInfo(path)
            entry.size = len(content)
            archive.addfile(entry, io.BytesIO(content))
