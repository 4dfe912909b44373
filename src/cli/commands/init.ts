import type { Command } from "commander";
import { UsageError } from "../../base/errors.js";
import { toJson } from "../../base/json.js";
import { counted } from "../../base/words.js";
import { runJob } from "../../batch/run-job.js";
import { sourcesOf } from "../../lint/choices.js";
import { addSightings, type DraftTool, draftOf, type Sightings, toDraftTool } from "../../lint/draft.js";
import { CHECK_EXIT } from "../../lint/report.js";
import { readTools } from "../../lint/tools-file.js";
import { loadPlugins } from "../../plugins/plugins.js";
import { explain } from "../command.js";
import { note } from "../console.js";
import { inputOptions } from "../inputs.js";
import { noteInput, noteWarning, readsTraces, type TraceFlags, writeWhole } from "../lint-inputs.js";
import { openOutput } from "../output.js";

interface Flags extends TraceFlags {
  readonly fromMcp?: string;
  readonly output?: string;
}

async function toolsInLogs(paths: string[], flags: Flags): Promise<ReadonlyMap<string, DraftTool>> {
  const source = flags.format === undefined ? flags.source : sourcesOf(flags.format, await loadPlugins(flags.plugin));
  const sightings: Sightings = new Map();
  for await (const output of runJob(paths, "init", undefined, { ...inputOptions(flags), source })) {
    if ("unlinted" in output) {
      noteInput(output.unlinted);
      process.exitCode = CHECK_EXIT.badInput;
      continue;
    }
    if (output.inspection.verdict === "partial") noteInput(output.inspection);
    addSightings(sightings, output.sightings);
  }
  return new Map([...sightings].map(([name, sighting]) => [name, toDraftTool(sighting)]));
}

async function run(paths: string[], flags: Flags): Promise<void> {
  const { fromMcp } = flags;
  if (paths.length > 0 === (fromMcp !== undefined)) throw new UsageError("Give either a PATH or --from-mcp FILE.");
  const output = openOutput(flags.output, fromMcp === undefined ? paths.concat(flags.plugin ?? []) : [fromMcp]);
  const tools: ReadonlyMap<string, DraftTool> =
    fromMcp === undefined ? await toolsInLogs(paths, flags) : readTools(fromMcp, noteWarning).tools;
  if (tools.size === 0)
    throw new UsageError("No tool was found, so there is nothing to draft. Give an input that has some.");
  await writeWhole(output, [`${toJson(draftOf(tools), 2)}\n`]);
  const inferred = [...tools.values()].filter((tool) => tool.inferred).length;
  const lacking = [...tools.values()].filter(({ schema }) => schema === undefined).length;
  note([
    `Drafted ${counted(tools.size, "tool")}. Schemas: ${tools.size - inferred - lacking} recorded, ${inferred} inferred, ${lacking} missing.`,
    "Work through each _todo, then pass the file to `trajkit check --tools`.",
  ]);
}

export function define(command: Command): void {
  readsTraces(command)
    .option("--from-mcp <file>", "draft from a saved reply to MCP's tools/list instead")
    .option("-o, --output <path>", "write to this file instead of standard output")
    .action(run);
  command.registeredArguments[0]?.argOptional();
  explain(
    command,
    ["traces/ -o tools.json", "--from-mcp tools-list.json"],
    "0; 3 bad usage, an input that could not be read, or no tool found",
  );
}
