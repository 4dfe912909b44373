// Other projects' programs. The native ones are started directly, so that no launcher counts against them.
import { readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { asArray, asObject, type JsonObject } from "../src/base/json.js";
import { CCUSAGE_VERSION, ccusageProgram, executable } from "../test/interop/binaries.js";
import { pythonWith } from "../test/interop/python.js";
import { type Contender, lintJob, type ReportedTotals } from "./contender.js";
import type { Invocation } from "./measure.js";

const PYTHON_VERSION = "3.11";

function pinnedVersion(name: string): string | undefined {
  const pins = readFileSync(join(import.meta.dirname, `../test/interop/requirements/${name}.txt`), "utf8");
  return new RegExp(`^${name}==(.+)$`, "m").exec(pins)?.[1];
}

/** ccusage and agentsview name their totals alike, and both count cached tokens apart. */
function tokensOf(report: JsonObject): ReportedTotals {
  const { inputTokens, cacheReadTokens, cacheCreationTokens, outputTokens } = asObject(report.totals);
  return { inputTokens: Number(inputTokens) + Number(cacheReadTokens) + Number(cacheCreationTokens), outputTokens };
}

const ccusage: Contender = {
  id: "ccusage",
  formats: ["claude-code", "opencode"],
  prepare({ path }, format) {
    const program = ccusageProgram();
    const [agent, variable] =
      format === "opencode" ? ["opencode", "OPENCODE_DATA_DIR"] : ["claude", "CLAUDE_CONFIG_DIR"];
    const job = (report: string): Invocation => ({
      command: [program, agent, report, "--json", "--offline"],
      env: { [variable]: dirname(path) },
    });
    return {
      label: `ccusage ${CCUSAGE_VERSION}, \`daily --json\``,
      timed: { ...job("daily"), readTotals: (stdout) => tokensOf(asObject(JSON.parse(stdout))) },
      audit: {
        ...job("session"),
        readTotals: (stdout) => ({ sessions: asArray(asObject(JSON.parse(stdout)).sessions).length }),
      },
    };
  },
};

const agentsview: Contender = {
  id: "agentsview",
  formats: ["claude-code", "opencode"],
  prepare({ path }, format) {
    const python = pythonWith("agentsview", { version: PYTHON_VERSION });
    const program = executable(
      join(python, `../../lib/python${PYTHON_VERSION}/site-packages/agentsview/bin/agentsview`),
    );
    const env = {
      // A daemon would do the work outside the measured process, and outlive it.
      AGENTSVIEW_NO_DAEMON: "1",
      AGENTSVIEW_TELEMETRY_ENABLED: "0",
      AGENTSVIEW_DISABLE_UPDATE_CHECK: "1",
      ...(format === "opencode" ? { OPENCODE_DIR: dirname(path) } : { CLAUDE_PROJECTS_DIR: path }),
    };
    return {
      label: `agentsview ${pinnedVersion("agentsview")}, first \`sync\``,
      timed: {
        command: [program, "sync"],
        env,
        readTotals: (stdout) => ({ sessions: Number(/^Database: (\d+) sessions/m.exec(stdout)?.[1]) }),
      },
      audit: {
        command: [program, "usage", "daily", "--json", "--all", "--offline", "--no-sync"],
        env,
        readTotals: (stdout) => tokensOf(asObject(JSON.parse(stdout))),
      },
    };
  },
};

const tracelint: Contender = {
  id: "tracelint",
  formats: ["native"],
  prepare: (load) => ({
    label: `TraceLint ${pinnedVersion("tracelint")} on Python ${PYTHON_VERSION}, the same arguments`,
    timed: lintJob([pythonWith("tracelint", { version: PYTHON_VERSION }), "-m", "tracelint.cli"], load),
  }),
};

export const PEERS: readonly Contender[] = [ccusage, agentsview, tracelint];
