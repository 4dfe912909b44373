import { readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect, test } from "vitest";
import { TABLES } from "../../src/writers/parquet/tables.js";
import { queriesIn } from "../parquet-support.js";
import { folderWith, parseLines, ROOT, sample, trajkit } from "../support.js";
import { peerScript, runPeer } from "./peer.js";
import { pythonWith } from "./python.js";

const REPORTS = ["qc.json", "qc.csv", "qc.html"];
const textOf = (...path) => readFileSync(join(...path), "utf8");

/** Gives the job's exit code. */
function submit(args, eventFolder) {
  const python = pythonWith("spark");
  const settings = {
    "spark.ui.enabled": false,
    "spark.eventLog.enabled": true,
    "spark.eventLog.dir": eventFolder,
    "spark.eventLog.compress": false,
    "spark.eventLog.rolling.enabled": false,
  };
  const command = [
    ...[join(dirname(python), "spark-submit"), "--master", "local-cluster[2,1,1024]"],
    ...Object.entries(settings).flatMap(([name, value]) => ["--conf", `${name}=${value}`]),
    ...[join(ROOT, "spark/trajkit_job.py"), ...args],
  ];
  const env = {
    PYSPARK_PYTHON: python,
    SPARK_LOCAL_IP: "127.0.0.1",
    SPARK_LOCAL_HOSTNAME: "localhost",
    SPARK_LOCAL_DIRS: folderWith(),
    // The JVMs live for seconds, and start sooner without the optimising compiler.
    JAVA_TOOL_OPTIONS: "-XX:TieredStopAtLevel=1 -XX:+UseSerialGC",
  };
  // 1 is a verdict. Any other failure throws, with Spark's log.
  const script = '"$@" >&2; code=$?; [ $code -le 1 ] && echo $code';
  return Number(runPeer(["sh", "-c", script, "submit", ...command], { env }));
}

test("two executors, with one task retried, give what a local run gives", async () => {
  const copy = textOf(sample("trajkit/model-v1.json"));
  const paths = [sample(""), folderWith({ "a.json": copy, "b.json": copy, "c.json": copy })];
  const [state, events, shared, local] = Array.from({ length: 4 }, () => folderWith());
  const out = join(shared, "result");
  const flaky = ["sh", peerScript("flaky-trajkit.sh"), state, process.execPath, join(ROOT, "dist/cli.js")];
  const command = flaky.map((word) => `"${word}"`).join(" ");
  const code = submit([...paths, "--out", out, "--shards", "3", "--preset", "strict", "--trajkit", command], events);

  const attempts = parseLines(textOf(events, readdirSync(events)[0]))
    .filter(({ Event }) => Event === "SparkListenerTaskEnd")
    .map(({ "Task Info": task, "Task End Reason": end }) => ({ ...task, ...end }));
  expect(attempts.map(({ Index, Attempt, Reason }) => [Index, Attempt, Reason]).sort()).toEqual([
    [0, 0, "Success"],
    [1, 0, "Success"],
    [2, 0, "ExceptionFailure"],
    [2, 1, "Success"],
  ]);
  expect(attempts.find(({ Failed }) => Failed).Description).toContain("ended with 137");
  const executors = attempts.filter(({ Failed }) => !Failed).map((task) => task["Executor ID"]);
  expect(new Set(executors)).toEqual(new Set(["0", "1"]));

  const reports = REPORTS.flatMap((name) => ["--report", join(local, name)]);
  const qc = trajkit(["qc", ...paths, "--preset", "strict", "--lang", "en", ...reports]);
  expect([code, textOf(out, "qc.txt")]).toEqual([1, qc.stdout]);
  for (const name of REPORTS) expect(textOf(out, name), name).toBe(textOf(local, name));
  expect(textOf(out, "stats.json")).toBe(trajkit(["stats", ...paths, "--json"]).stdout);

  trajkit(["convert", ...paths, "--preset", "strict", "--to", "parquet", "--out", local]);
  const query = await queriesIn(local);
  for (const table of Object.keys(TABLES)) {
    const rows = await query(`FROM '${table}.parquet' ORDER BY ALL`);
    expect(rows.length).toBeGreaterThan(50);
    expect(await query(`FROM '${join(out, table)}/*.parquet' ORDER BY ALL`), table).toEqual(rows);
  }
  expect(readdirSync(shared)).toEqual(["result"]);
  expect(readdirSync(out).sort()).toEqual([...Object.keys(TABLES), ...REPORTS, "qc.txt", "stats.json"].sort());
});
