import { spawnSync } from "node:child_process";
import { join } from "node:path";
import { buildSync } from "esbuild";
import { expect, test } from "vitest";
import { folderWith, ROOT } from "../../test/support.js";

/** Its worker does nothing but call SQLite. */
const program = (ending: string) => `
  import { isMainThread, parentPort, Worker } from "node:worker_threads";
  import { DatabaseSync } from "@photostructure/sqlite";
  import { callNative, outsideNativeCalls, watchNativeCalls } from "./native-calls.js";
  if (isMainThread) {
    watchNativeCalls();
    const worker = new Worker(__filename).once("message", () => ${ending});
  } else {
    const sql = "WITH RECURSIVE n(i) AS (VALUES (1) UNION ALL SELECT i + 1 FROM n WHERE i < 50000) SELECT i FROM n";
    const query = new DatabaseSync(":memory:").prepare(sql);
    for (;;) callNative(() => (parentPort.postMessage("inside"), query.all()));
  }`;

test.each(["outsideNativeCalls(() => worker.terminate())", "process.exit()"])("%s does not abort", (ending) => {
  const outfile = join(folderWith(), "program.cjs");
  const stdin = { contents: program(ending), resolveDir: join(ROOT, "src/input") };
  buildSync({ stdin, outfile, bundle: true, platform: "node", packages: "external" });
  const env = { ...process.env, NODE_PATH: join(ROOT, "node_modules") };
  expect(spawnSync(process.execPath, [outfile], { env, encoding: "utf8" })).toMatchObject({ status: 0, stderr: "" });
});
