"""Writes a JSON Lines file again in the ways that datasets, pyarrow and Python's own packers do."""

import json
import sys
import tarfile
from pathlib import Path

import pyarrow as pa
import pyarrow.parquet as pq
from datasets import Dataset, load_dataset

source, folder = map(Path, sys.argv[1:])
rows = [json.loads(line) for line in source.read_bytes().splitlines()]

load_dataset("json", data_files=str(source), split="train").to_parquet(folder / "loaded.parquet", batch_size=7)
columns = {name for row in rows for name in row}
as_text = lambda value: value if value is None or isinstance(value, str) else json.dumps(value)
Dataset.from_list([{name: as_text(row.get(name)) for name in columns} for row in rows]).to_parquet(folder / "text.parquet")

# Nested columns of Arrow's own types, where datasets would choose its JSON type.
nested = pa.Table.from_struct_array(pa.array([{**row, "tools": as_text(row.get("tools"))} for row in rows]))
Dataset(nested).to_parquet(folder / "nested.parquet")
for codec in ["none", "gzip", "brotli", "zstd", "lz4"]:
    pq.write_table(nested, folder / f"{codec}.parquet", compression=codec, data_page_version="2.0", row_group_size=11)

for kind, layout in [("gz", tarfile.PAX_FORMAT), ("xz", tarfile.GNU_FORMAT), ("bz2", tarfile.PAX_FORMAT)]:
    with tarfile.open(folder / f"rows.tar.{kind}", f"w:{kind}", format=layout) as tar:
        tar.add(source, "长" * 60 + "/rows.jsonl")

# Several blocks, whose references reach into the ones before.
with pa.CompressedOutputStream(str(folder / "rows.zst"), "zstd") as packed:
    packed.write(source.read_bytes().replace(b"\n", b" " * 9000 + b"\n"))
