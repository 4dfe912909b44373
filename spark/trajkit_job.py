"""Runs trajkit over a batch on Spark's executors, and leaves Parquet tables and the qc and stats reports in one folder.

    spark-submit trajkit_job.py /shared/runs --out /shared/result --shards 16

The inputs and --out must lie under the same path on every machine, and every machine needs trajkit.
Exit: 0 every session passed qc; 1 some failed; 2 nothing was found, or bad usage; 3 the job failed.
"""

import argparse
import re
import shlex
import shutil
import subprocess
import sys
import traceback
import uuid
from pathlib import Path

from pyspark import SparkContext, TaskContext

QC_REPORTS = ("qc.json", "qc.csv", "qc.html")
# These exit codes judge the inputs, and are no failure of the command.
VERDICTS = (0, 1, 2)
JOB_FAILED = 3


def parse_arguments():
    def absolute(path):
        return Path(path).absolute()

    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("paths", nargs="+", type=absolute, help="files, folders or zips")
    parser.add_argument("--out", required=True, type=absolute, help="the folder to make")
    parser.add_argument("--shards", required=True, type=int, help="the number of tasks, such as one for each core")
    parser.add_argument("--trajkit", default="trajkit", type=shlex.split, help="the command that starts trajkit")
    parser.add_argument("--source", help="as for trajkit")
    parser.add_argument("--preset", help="as for trajkit qc")
    parser.add_argument("--config", type=absolute, help="as for trajkit qc")
    parser.add_argument("--prices", type=absolute, help="as for trajkit stats")
    job = parser.parse_args()
    if job.shards < 1:
        parser.error("--shards must be 1 or more")
    if job.out.exists():
        parser.error(f"{job.out} exists. Remove it, or name another folder")
    return job


def trajkit(job, *arguments, accept=(0,), stdout=subprocess.DEVNULL):
    command = [*job.trajkit, *map(str, arguments)]
    done = subprocess.run(command, stdout=stdout, stderr=subprocess.PIPE, encoding="utf-8", errors="replace")
    if done.returncode not in accept:
        raise RuntimeError(f"{shlex.join(command)} ended with {done.returncode}:\n{done.stderr[-2000:]}")
    return done


def flags(job, *names):
    return [f"--{name}={getattr(job, name)}" for name in names if getattr(job, name) is not None]


def run_shard(job, work, index):
    """Runs on an executor. Each attempt has a folder of its own, so a failed or speculative one touches no other's."""
    context = TaskContext.get()
    folder = work / f"attempt-{context.taskAttemptId()}"
    share = [*job.paths, f"--shard={index}/{job.shards}", f"--jobs={context.cpus()}", *flags(job, "source")]
    gate = flags(job, "preset", "config")
    stats = trajkit(job, "stats", *share, *flags(job, "prices"), "--partial", folder / "stats.jsonl")
    # The gate reads copies too, and so has another digest. It runs between two that must agree.
    trajkit(job, "qc", *share, *gate, "--partial", folder / "qc.jsonl")
    tables = trajkit(job, "convert", *share, *gate, "--to", "parquet", "--out", folder / "tables", accept=VERDICTS)
    # Node also exits with 1 when it crashes.
    if not (folder / "tables" / "sessions.parquet").exists():
        raise RuntimeError(f"Shard {index} wrote no tables:\n{tables.stderr[-2000:]}")
    return folder, {re.search(r"^(?:Shard .* in batch|批次) (\w+)", run.stderr, re.MULTILINE)[1] for run in (stats, tables)}


def assemble(job, attempts, result):
    """Runs on the driver, with the one attempt of each shard that Spark accepted. Returns qc's exit code."""
    for index, attempt in enumerate(attempts, start=1):
        for table in (attempt / "tables").glob("*.parquet"):
            (result / table.stem).mkdir(parents=True, exist_ok=True)
            table.rename(result / table.stem / f"part-{index:04}.parquet")
    with open(result / "stats.json", "wb") as stats:
        trajkit(job, "merge", *(each / "stats.jsonl" for each in attempts), "--json", accept=(0, 2), stdout=stats)
    reports = [f"--report={result / name}" for name in QC_REPORTS]
    with open(result / "qc.txt", "wb") as text:
        merged = trajkit(job, "merge", *(each / "qc.jsonl" for each in attempts), *reports, accept=VERDICTS, stdout=text)
    sys.stderr.write(merged.stderr)
    if not (result / QC_REPORTS[-1]).exists():
        raise RuntimeError("The merge wrote no report.")
    return merged.returncode


def main(job):
    # It lies beside --out, so that one rename makes the whole result appear.
    work = job.out.with_name(f".{job.out.name}-{uuid.uuid4().hex}")
    try:
        with SparkContext(appName="trajkit") as spark:
            shards = spark.parallelize(range(1, job.shards + 1), job.shards)
            attempts, batches = zip(*shards.map(lambda index: run_shard(job, work, index)).collect())
        # `merge` sees no tables, so it cannot tell that they are of another batch.
        if len(set().union(*batches)) > 1:
            raise RuntimeError("The inputs changed during the job, or differ between machines. Run it on a still copy.")
        code = assemble(job, attempts, work / "result")
        (work / "result").rename(job.out)
        return code
    finally:
        shutil.rmtree(work, ignore_errors=True)


if __name__ == "__main__":
    try:
        sys.exit(main(parse_arguments()))
    except Exception:
        # Python's own code, 1, would read as a verdict.
        traceback.print_exc()
        sys.exit(JOB_FAILED)
