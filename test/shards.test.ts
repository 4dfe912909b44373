import { appendFileSync, existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { describe, expect, test } from "vitest";
import { Checksum } from "../src/engine/shards/partial.js";
import { TABLES } from "../src/writers/parquet/tables.js";
import { runsOf } from "./batch-support.js";
import { queriesIn } from "./parquet-support.js";
import { GOOD_LOG, LOG, PLUGIN } from "./plugin-support.js";
import { act, answer, ask, recordsIn } from "./qc-support.js";
import { folderWith, jsonl, parseLines, ROOT, sample, trajkit, zipWith } from "./support.js";

const REPORTS = ["json", "csv", "html", "xml"].map((suffix) => `report.${suffix}`);
const RUN = jsonl(recordsIn("hermes", [ask("Rename the package. 改名 \ud83d"), answer("Done.")]));
const textOf = (path) => readFileSync(path, "utf8");
const UNUSED = parseLines(textOf(sample("quality/passes-openclaw.jsonl")))
  .slice(0, 2)
  .map((record) => ({ ...record, id: `un${record.id}` }));
const stored = (kind) => join(ROOT, "test/stored/v1", `partial-${kind}.jsonl`);
const range = (count) => Array.from({ length: count }, (_, place) => place + 1);

/** Runs every shard, and gives the paths of their files. */
function partials(args, count) {
  const folder = folderWith();
  return range(count).map((index) => {
    const path = join(folder, `${index}.jsonl`);
    const shard = trajkit([...args, "--shard", `${index}/${count}`, "--partial", path]);
    expect(shard, shard.stderr).toMatchObject({ code: 0, stdout: "" });
    return path;
  });
}

function withReports(args) {
  const cwd = folderWith();
  const outcome = trajkit([...args, ...REPORTS.flatMap((name) => ["--report", name])], { cwd });
  return { ...outcome, reports: REPORTS.map((name) => textOf(join(cwd, name))) };
}

/** Repeats and copies, skips of the plan and of the reading, a zip and an unreadable file. */
const awkwardBatch = async () =>
  folderWith({
    ...runsOf("hermes", Array(4).fill("Rename the package.")),
    "copies/a.jsonl": RUN,
    "copies/b.jsonl": `\n${RUN}`,
    "copies/c.zip": await zipWith({ "c.jsonl": `\uFEFF${RUN}`, "__MACOSX/._c.jsonl": "x" }),
    "empty.jsonl": "",
    "unused.jsonl": UNUSED,
    ".DS_Store": "x",
  });

describe("merged shards equal a single run", () => {
  test("qc: the text, the skips, the exit code and every report", async () => {
    const args = ["qc", sample(""), await awkwardBatch(), "--preset", "strict"];
    const [a, b, c] = partials([...args, "--jobs", "2"], 3);
    const single = withReports([...args, "--lang", "zh"]);
    expect(withReports(["merge", c, a, b, "--lang", "zh"])).toEqual(single);
    expect(trajkit(["merge", b, c, a])).toEqual(trajkit(args));
    expect(trajkit(["merge", join(a, ".."), "--quiet"])).toEqual(trajkit([...args, "--quiet"]));
    expect(single.code).toBe(1);
    expect(single.stderr).toMatch(/Git 的元数据/);
    const { results } = JSON.parse(single.reports[0]);
    expect(results.find(({ input }) => input.endsWith("unused.jsonl"))).toMatchObject({ passed: false });
  });

  test("qc: a plugin's source and check, which merge does not need to load", () => {
    const runs = folderWith({ "a.jsonl": LOG, "b.jsonl": GOOD_LOG });
    const args = ["qc", runs, "--plugin", join(folderWith({ "acme.mjs": PLUGIN }), "acme.mjs")];
    const single = withReports(args);
    expect(withReports(["merge", ...partials(args, 2)])).toEqual(single);
    expect(single.stdout).toContain("Task length");
  });

  test("qc: copies that no one shard can see", async () => {
    const args = ["qc", join(await awkwardBatch(), "copies")];
    const files = partials(args, 4);
    expect(files.map((path) => parseLines(textOf(path)).filter(({ output }) => output).length)).toEqual([1, 1, 1, 0]);
    const merged = withReports(["merge", ...files.reverse()]);
    expect(merged).toEqual(withReports(args));
    const [repeats, integrity] = JSON.parse(merged.reports[0]).batch.checks;
    expect([repeats.metrics.repeats, integrity.metrics.deliveredTwice]).toEqual([0, 2]);
  });

  test("stats, as text and as JSON", async () => {
    const args = ["stats", sample(""), await awkwardBatch(), "--prices", sample("prices.yaml")];
    const files = partials(args, 3).reverse();
    for (const form of [[], ["--json"]]) {
      const single = trajkit([...args, ...form]);
      expect(trajkit(["merge", ...files, ...form])).toEqual(single);
      expect(single.code).toBe(0);
    }
  });

  test.each(["qc", "stats"])("%s: a forced source, and a batch with nothing in it", (command) => {
    for (const [args, code] of [
      [[sample("quality/passes-claude-code.jsonl"), "--source", "claude-code"], 0],
      [[folderWith({ ".DS_Store": "x" })], 2],
    ]) {
      const merged = trajkit(["merge", ...partials([command, ...args], 2)]);
      expect(merged).toEqual(trajkit([command, ...args]));
      expect(merged.code).toBe(code);
    }
  });
});

describe("convert", () => {
  test("the shards' tables hold the rows of a single run, and no copy", async () => {
    const out = folderWith();
    const model = textOf(sample("trajkit/model-v1.json"));
    const paths = [sample("codex"), await awkwardBatch(), folderWith({ "a.json": model, "b.json": model })];
    const convert = (name, ...more) =>
      trajkit(["convert", ...paths, "--to", "parquet", "--out", join(out, name), ...more]);
    convert("single");
    for (const index of range(3)) convert(`shard-${index}`, "--shard", `${index}/3`);
    const query = await queriesIn(out);
    for (const table of Object.keys(TABLES)) {
      const rows = (folder) => query(`FROM '${join(out, folder, table)}.parquet' ORDER BY ALL`);
      expect(await rows("shard-*")).toEqual(await rows("single"));
    }
    const [[sessions, keys, digests]] = await query(
      `SELECT count(*), count(DISTINCT session_key), count(DISTINCT digest) FROM '${out}/shard-*/sessions.parquet'`,
    );
    expect([keys, digests]).toEqual([sessions, sessions]);
  });

  test("each skip is told once, and a shard with no share replaces its earlier output", () => {
    const batch = folderWith({ "a.jsonl": RUN, ".DS_Store": "x" });
    const out = folderWith();
    expect(trajkit(["convert", batch, "--to", "model", "--out", join(out, "2.jsonl")]).code).toBe(0);
    const shards = range(2).map((index) =>
      trajkit(["convert", batch, "--to", "model", "--shard", `${index}/2`, "--out", join(out, `${index}.jsonl`)]),
    );
    expect(shards.map(({ code }) => code)).toEqual([0, 0]);
    expect(shards.map(({ stderr }) => stderr.includes("Skipped"))).toEqual([true, false]);
    expect(range(2).map((index) => parseLines(textOf(join(out, `${index}.jsonl`))).length)).toEqual([1, 0]);
  });
});

describe("a partial file", () => {
  test("of version 1 still merges", () => {
    const qc = withReports(["merge", stored("qc")]);
    expect([qc.code, qc.stderr]).toEqual([1, "Skipped runs/.DS_Store: it is litter of another program.\n"]);
    const { total, passed, checks } = JSON.parse(qc.reports[0]).batch;
    expect([total, passed, checks[1].metrics.deliveredTwice]).toEqual([4, 3, 1]);
    const stats = JSON.parse(trajkit(["merge", stored("stats"), "--json"]).stdout);
    expect(stats).toMatchObject({ ruleVersion: "1", pricingVersion: "genai-prices@0.1.13", total: { sessions: 4 } });
  });

  test("may be saved on Windows, compressed, or lie beside a killed shard's draft", async () => {
    const text = textOf(stored("stats"));
    const expected = trajkit(["merge", stored("stats")]);
    for (const files of [
      { "A.TXT": `\ufeff${text.replaceAll("\n", "\r\n\r\n")}` },
      { "a.gz": gzipSync(text) },
      { "a.zip": await zipWith({ "a.jsonl": text }) },
      { "a.jsonl": text.trim(), ".trajkit-0.tmp": text.slice(0, 300) },
    ])
      expect(trajkit(["merge", folderWith(files)])).toEqual(expected);
  });

  test.each(["qc", "stats"])("of %s holds no secret in full", (command) => {
    const secret = `ghp_${"a1B2c3D4e5F6".repeat(3)}`;
    const entries = [
      ask(`Use ${secret}`),
      ...act(secret, { token: secret }, secret),
      answer(secret, { model: secret }),
    ];
    const batch = folderWith({
      "a.jsonl": [...recordsIn("claude-code", entries), { type: secret }].map((record) => ({
        ...record,
        sessionId: secret,
      })),
      "b.jsonl": [{ ...UNUSED[0], id: secret }, UNUSED[1]],
    });
    const text = textOf(partials([command, batch], 1)[0]);
    expect(text).toContain("ghp_a1…[40]");
    expect(text).toContain(command === "qc" ? '"verdict":"rejected"' : "is empty");
    expect(text).not.toContain(secret);
  });

  test("is refused by other commands, which point to merge", () => {
    for (const command of [["qc"], ["stats"], ["inspect"], ["check"], ["convert", "--to", "model"]]) {
      const { code, stdout, stderr } = trajkit([...command, stored("qc")]);
      expect(code).toBeGreaterThan(0);
      expect(stdout + stderr).toContain("`trajkit merge`");
    }
  });

  test("does not appear when its shard fails", () => {
    const out = folderWith();
    expect(trajkit(["qc", "missing", "--shard", "1/2", "--partial", join(out, "new/1.jsonl")]).code).toBe(2);
    expect(readdirSync(out)).toEqual([]);
  });
});

describe("merge refuses", () => {
  function expectRefusal(args, message) {
    expect(trajkit(["merge", ...args])).toEqual({ code: 3, stdout: "", stderr: expect.stringMatching(message) });
  }

  /** The stored file as a trajkit with another header would have written it. */
  function rewritten(change) {
    const [header, ...rest] = parseLines(textOf(stored("stats"))).slice(0, -1);
    const lines = [{ ...header, ...change }, ...rest].map((value) => JSON.stringify(value));
    const checksum = new Checksum();
    for (const line of lines) checksum.add(line);
    return join(folderWith({ "a.jsonl": [...lines, checksum.close()].join("\n") }), "a.jsonl");
  }

  test("shards that are missing, repeated or of another run", () => {
    const batch = folderWith({ "a.jsonl": RUN, "b.jsonl": RUN });
    const [first, second] = partials(["qc", batch], 2);
    expectRefusal([second], /without shard 1\/2\./);
    expectRefusal([first, second, first], /both are shard 1\/2/);
    expectRefusal([first, stored("qc")], /of 2 shards, and the other of 1/);
    expectRefusal([first, stored("stats")], /one is from qc, and the other from stats/);
    const config = join(folderWith({ "qc.json": { checks: { "min-turns": { enabled: false } } } }), "qc.json");
    expectRefusal(
      [first, partials(["qc", batch, "--config", config], 2)[1]],
      /differ in config\.checks\.min-turns\.enabled/,
    );
    appendFileSync(join(batch, "a.jsonl"), "\n");
    expectRefusal([first, partials(["qc", batch], 2)[1]], /different batches/);
  });

  test("prices that changed under one version", () => {
    const [one, other] = [1, 2].map((input) => {
      const prices = { schemaVersion: 1, currency: "USD", version: "v", models: { "*": { input, output: 1 } } };
      const path = join(folderWith({ "prices.json": prices }), "prices.json");
      return partials(["stats", sample("quality"), "--prices", path], 2)[input - 1];
    });
    expectRefusal([one, other], /differ in prices/);
  });

  test("other versions", () => {
    expectRefusal([stored("stats"), rewritten({ ruleVersion: "0" })], /rule versions 1 and 0/);
    expectRefusal([rewritten({ ruleVersion: "999" })], /rule version 999.*Upgrade trajkit/);
    expectRefusal([rewritten({ schemaVersion: 2, shard: "?" })], /version 2.*Upgrade trajkit/);
  });

  test("a file that is cut, changed, joined or something else, and writes no report", () => {
    const text = textOf(stored("qc"));
    const lines = text.trim().split("\n");
    const report = join(folderWith(), "report.json");
    for (const [content, message] of [
      ["", /a\.jsonl: it is empty/],
      [text.slice(0, 100), /cut off/],
      [text.slice(0, -200), /cut off/],
      [lines.slice(0, -1).join("\n"), /cut off/],
      [lines.toSpliced(2, 1).join("\n"), /was changed/],
      [text.replace('"passed":false', '"passed":true'), /was changed/],
      [text + text, /goes on after its end/],
      [RUN, /not a partial file/],
    ])
      expectRefusal([folderWith({ "a.jsonl": content }), "--report", report], message);
    expect(existsSync(report)).toBe(false);
  });

  test("an empty folder, and the other command's flags", () => {
    expectRefusal([folderWith()], /no partial file to merge/);
    expectRefusal([stored("qc"), "--json"], /Use --report/);
    expectRefusal([stored("stats"), "--quiet"], /no --quiet/);
  });
});

test.each([
  ["qc . --shard 0/2", /from 1 to N/],
  ["qc . --shard 3/2", /from 1 to N/],
  ["qc . --shard 1/1001", /up to 1,000/],
  ["qc . --shard 1/2", /Add --partial FILE/],
  ["stats . --partial a", /Add --shard/],
  ["qc runs --shard 1/2 --partial a --report a.html", /Give --report to `trajkit merge`/],
  ["stats . --shard 1/2 --partial parts/1.jsonl", /all shards read \./],
  ["convert runs --to parquet --shard 1/2 --out runs/tables", /all shards read runs/],
])("%s is bad usage", (line, message) => {
  const { code, stderr } = trajkit(line.split(" "), { cwd: folderWith({ "runs/a.jsonl": RUN }) });
  expect([code, stderr]).toEqual([line.startsWith("qc") ? 2 : 3, expect.stringMatching(message)]);
});
