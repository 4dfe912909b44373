import type { Command } from "commander";
import { sourcesOf } from "../../analysis/lint/formats.js";
import { CHECK_EXIT } from "../../analysis/lint/report.js";
import { addToolUses, type ToolUses } from "../../analysis/tool-uses.js";
import { UsageError } from "../../base/errors.js";
import { toJson } from "../../base/json.js";
import { counted, placed } from "../../base/words.js";
import { runJob } from "../../engine/run-job.js";
import { loadPlugins } from "../../plugins/plugins.js";
import { explain } from "../shared/command.js";
import { noteWarning, tell } from "../shared/console.js";
import { onSuccess } from "../shared/ending.js";
import { inputOptions } from "../shared/input-flags.js";
import { noteInput, readsTraces, type TraceFlags } from "../shared/lint-flags.js";
import { openOutput, writeWhole } from "../shared/output.js";
import { type DraftTool, draftOf, toDraftTool, withoutInvalidSchemas } from "./draft.js";
import { job } from "./job.js";

interface Flags extends TraceFlags {
  readonly fromMcp?: string;
  readonly output?: string;
}

async function toolsInLogs(paths: string[], flags: Flags): Promise<ReadonlyMap<string, DraftTool>> {
  const source = flags.format === undefined ? flags.source : sourcesOf(flags.format, await loadPlugins(flags.plugin));
  const uses: ToolUses = new Map();
  for await (const output of runJob(paths, job, undefined, { ...inputOptions(flags), source })) {
    if ("unlinted" in output) {
      noteInput(output.unlinted);
      process.exitCode = CHECK_EXIT.badInput;
      continue;
    }
    if (output.inspection.verdict === "partial") noteInput(output.inspection);
    addToolUses(uses, output.uses);
  }
  return new Map([...uses].map(([name, use]) => [name, toDraftTool(use)]));
}

async function toolsInList(path: string): Promise<ReadonlyMap<string, DraftTool>> {
  const { parseToolList, readTools } = await import("../../analysis/lint/tools-file.js");
  return readTools(path, noteWarning, parseToolList).tools;
}

async function run(paths: string[], flags: Flags): Promise<void> {
  const { fromMcp } = flags;
  if (paths.length > 0 === (fromMcp !== undefined))
    throw new UsageError({
      en: "Give either a PATH or --from-mcp FILE.",
      zh: "请提供 PATH 或 --from-mcp FILE，二者选一。",
    });
  const output = openOutput(flags.output, "tools");
  const found = await (fromMcp === undefined ? toolsInLogs(paths, flags) : toolsInList(fromMcp));
  const tools = new Map([...found].map(([name, tool]) => [name, withoutInvalidSchemas(tool)]));
  for (const [name, { faults = [] }] of tools) for (const fault of faults) noteWarning(placed(name, fault));
  if (tools.size === 0)
    throw new UsageError({
      en: "No tool was found, so there is nothing to draft. Give an input that has some.",
      zh: "没有找到工具，无从起草。请提供含有工具的输入。",
    });
  await writeWhole(output, [`${toJson(draftOf(tools), 2)}\n`]);
  const inferred = [...tools.values()].filter((tool) => tool.inferred).length;
  const lacking = [...tools.values()].filter(({ schema }) => schema === undefined).length;
  onSuccess(() =>
    tell(
      {
        en: `Drafted ${counted(tools.size, "tool")}. Schemas: ${tools.size - inferred - lacking} recorded, ${inferred} inferred, ${lacking} missing.`,
        zh: `已起草 ${tools.size} 个工具。schema：${tools.size - inferred - lacking} 个来自记录，${inferred} 个由推断得出，${lacking} 个缺失。`,
      },
      {
        en: "Work through each _todo, then pass the file to `trajkit check --tools`.",
        zh: "请逐项处理 _todo，再把文件交给 `trajkit check --tools`。",
      },
    ),
  );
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
