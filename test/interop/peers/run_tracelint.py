"""Runs TraceLint's command line with these arguments, and prints its exit code."""

import subprocess
import sys

print(subprocess.run([sys.executable, "-m", "tracelint.cli", *sys.argv[1:]], stdout=sys.stderr).returncode)
