"""Prints the errors that Harbor's validator finds in each document on standard input, a list a line."""

import json
import sys
import tempfile
from pathlib import Path

from harbor.utils.trajectory_validator import TrajectoryValidator

# Only for a file does the validator also check the paths of images.
path = Path(tempfile.mkdtemp()) / "trajectory.json"
for line in sys.stdin.buffer:
    path.write_bytes(line)
    validator = TrajectoryValidator()
    validator.validate(path)
    print(json.dumps(validator.get_errors()))
