import { type Command, Option } from "commander";
import { groupBy } from "../../base/collections.js";
import { UsageError } from "../../base/errors.js";
import { toJson } from "../../base/json.js";
import type { Language } from "../../base/wording.js";
import { configOf, judgeBatch } from "../../batch/qc.js";
import { loadPlugins } from "../../plugins/plugins.js";
import { CATALOGUE, catalogueWith } from "../../qc/catalogue.js";
import { GROUPS } from "../../qc/check.js";
import { configSchema } from "../../qc/config-schema.js";
import { PRESETS, type Preset } from "../../qc/options.js";
import { DEFAULT_PRESET } from "../../qc/resolve-against.js";
import { columns, indent } from "../../reports/terminal.js";
import { explain } from "../command.js";
import { print } from "../console.js";
import { type InputFlags, inputOptions, readsSessions } from "../inputs.js";
import { languageOption, localLanguage } from "../language.js";
import { openReports, present, QC_EXIT } from "../qc-output.js";

interface Flags extends InputFlags {
  readonly preset?: Preset;
  readonly format?: string;
  readonly config?: string;
  readonly printConfig?: boolean;
  readonly printSchema?: boolean;
  readonly report?: string[];
  readonly quiet?: boolean;
  readonly lang?: Language;
}

async function run(paths: string[], flags: Flags): Promise<void> {
  const plugins = await loadPlugins(flags.plugin);
  const catalogue = catalogueWith(plugins.checks);
  if (flags.printSchema) return print([toJson(configSchema(catalogue), 2)]);
  const config = configOf(flags, plugins);
  if (flags.printConfig) return print([toJson(config, 2)]);
  if (paths.length === 0) throw new UsageError("Name the files, folders or zips to check: trajkit qc PATH");
  const { quiet = false, lang: language = localLanguage() } = flags;
  const reports = await openReports(flags.report ?? [], paths.concat(flags.config ?? [], flags.plugin ?? []));
  const shown = quiet ? "verdicts" : "violations";
  const sessions = judgeBatch(
    paths,
    { config, detail: reports.length > 0 ? "everything" : shown },
    inputOptions(flags),
  );
  // A closed pipe, as after `| head`, ends the run early, and what was not checked has not passed.
  process.exitCode = QC_EXIT.failed;
  process.exitCode = await present(sessions, config, { language, quiet, reports, catalogue });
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
    .option("--print-config", "print the configuration with every value filled in, and check nothing")
    .option("--print-schema", "print the configuration's JSON Schema, and check nothing")
    .option(
      "--report <file>",
      "write a report as .json, .html, .csv or .xml (JUnit); may be repeated",
      (path, earlier: string[] = []) => [...earlier, path],
    )
    .option("--quiet", "print one line for each session, then the summary")
    .addOption(languageOption())
    .addHelpText("after", checksHelp)
    .action(run);
  // The two flags that only print need no path.
  command.registeredArguments[0]?.argOptional();
  explain(
    command,
    ["delivery.zip --report report.html", "runs/ --preset strict --quiet", "--print-config > qc.json"],
    "0 every session passed; 1 some failed; 2 bad usage, path or configuration, or nothing found",
  );
}
