import { type Command, Option } from "commander";
import { CATALOGUE, catalogueWith } from "../../analysis/qc/catalogue.js";
import { GROUPS } from "../../analysis/qc/check.js";
import { DEFAULT_PRESET } from "../../analysis/qc/config.js";
import { PRESETS, type Preset } from "../../analysis/qc/options.js";
import { groupBy } from "../../base/collections.js";
import { UsageError } from "../../base/errors.js";
import { toJson } from "../../base/json.js";
import { recordSkips } from "../../engine/options.js";
import { batchNameOf } from "../../input/batch-name.js";
import { loadPlugins } from "../../plugins/plugins.js";
import { columns, indent } from "../../reports/terminal.js";
import { collectLists, explain } from "../shared/command.js";
import { print } from "../shared/console.js";
import { inputOptions, readsSessions } from "../shared/input-flags.js";
import { partialOptions, type ShardFlags, writesPartial } from "../shared/shard-flags.js";
import { configOf, judgeBatch, qcShard } from "./index.js";
import { openOutputs, present, REPORT_FLAGS, type ReportFlags, writesReports } from "./present.js";
import { sorterFor } from "./sorting/index.js";
import type { SortOptions } from "./sorting/options.js";

interface Flags extends ShardFlags, ReportFlags, SortOptions {
  readonly preset?: Preset;
  readonly format?: string;
  readonly config?: string;
  readonly skip?: string[];
  readonly printConfig?: boolean;
  readonly printSchema?: boolean;
}

async function run(paths: string[], flags: Flags): Promise<void> {
  const plugins = await loadPlugins(flags.plugin);
  if (flags.printSchema) {
    const { configSchema } = await import("../../analysis/qc/config-schema.js");
    return print([toJson(configSchema(catalogueWith(plugins.checks)), 2)]);
  }
  const config = await configOf(flags, plugins);
  if (flags.printConfig) return print([toJson(config, 2)]);
  if (paths.length === 0)
    throw new UsageError({
      en: "Name the files, folders or archives to check: trajkit qc PATH",
      zh: "请指定要质检的文件、文件夹或压缩包：trajkit qc PATH",
    });
  const setup = { config, pluginChecks: plugins.checks };
  const partial = partialOptions(paths, flags, REPORT_FLAGS);
  if (partial) return qcShard(paths, setup, partial);
  const batchName = batchNameOf(paths);
  const outputs = await openOutputs(flags, batchName);
  const options = inputOptions(flags);
  const sorter = await sorterFor(paths, { ...options, accepted: flags.accepted, returned: flags.returned });
  const shown = outputs.quiet && !sorter ? "verdicts" : "violations";
  const detail = outputs.reports.length > 0 ? "everything" : shown;
  const { skipped, onSkip } = recordSkips(options);
  const sessions = judgeBatch(paths, { config, detail }, { ...options, onSkip, keeper: sorter });
  process.exitCode = await present({ ...batchName, sessions, skipped, onSkip, sorter }, setup, outputs);
}

function checksHelp(): string {
  const rows = [...groupBy(CATALOGUE, ({ group }) => group)].flatMap(([group, checks]) =>
    checks.map(({ id, severity, offByDefault, title }, index) => [
      index === 0 ? GROUPS[group].en : "",
      id,
      offByDefault ? "off" : severity,
      title.en,
    ]),
  );
  return ["", "Checks:", ...indent(columns(rows))].join("\n");
}

export function define(command: Command): void {
  const preset = new Option("--preset <name>", `the thresholds (default: the configuration's, or ${DEFAULT_PRESET})`);
  readsSessions(command)
    .addOption(new Option("--format <id>", "another name for --source").conflicts("source"))
    .addOption(preset.choices(PRESETS))
    .option("--config <file>", "a JSON file that turns checks on or off, and sets their severities and thresholds")
    .addOption(new Option("--accepted <folder>", "copy the runs that pass to this folder").conflicts("shard"))
    .addOption(
      new Option("--returned <folder>", "copy the runs that fail to this folder, with their reasons").conflicts(
        "shard",
      ),
    )
    .option(
      "--skip <check>",
      "turn a check off for this run; may be repeated, or list several with commas",
      collectLists,
    )
    .option("--print-config", "print the configuration with every value filled in, and check nothing")
    .option("--print-schema", "print the configuration's JSON Schema, and check nothing");
  writesPartial(writesReports(command)).addHelpText("after", checksHelp).action(run);
  // The two flags that only print need no path.
  command.registeredArguments[0]?.argOptional();
  explain(
    command,
    [
      "delivery.zip --report report.html",
      "runs/ --preset strict --accepted ok/ --returned back/",
      "--print-config > qc.json",
    ],
    "0 every session passed; 1 some failed; 2 bad usage, path or configuration, or nothing found. A shard exits 0 once its file is written",
  );
}
