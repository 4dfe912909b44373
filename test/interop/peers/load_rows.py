"""Loads each JSON Lines file with Hugging Face datasets, and prints the rows that it gives."""

import json
import sys

from datasets import load_dataset

print(json.dumps([list(load_dataset("json", data_files=path, split="train")) for path in sys.argv[1:]]))
