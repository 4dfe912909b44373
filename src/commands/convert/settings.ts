// Checks the options of a conversion, and reads the files that they name.

import type { LintSettings } from "../../analysis/lint/setup.js";
import type { Preset } from "../../analysis/qc/options.js";
import { UsageError, warnOf } from "../../base/errors.js";
import { oneOf } from "../../base/one-of.js";
import type { BatchOptions } from "../../engine/run-job.js";
import { readUserFile } from "../../input/user-files.js";
import type { Inspection } from "../../inspect/reading.js";
import { loadPlugins } from "../../plugins/plugins.js";
import { givenPrices } from "../../prices/given.js";
import { REDACTION_MODES, type RedactionMode } from "../../privacy/redact.js";
import { readTerms } from "../../privacy/terms.js";
import { WRITERS, writerFor } from "../../writers/table.js";
import { TRAINER_NAMES, type WriteOptions, type Writer } from "../../writers/writer.js";
import type { Write } from "./destination.js";
import type { Given } from "./given.js";
import type { ConvertSettings } from "./job.js";
import type { ManifestEntry } from "./manifest.js";

export const ARGUMENT_FORMS = ["string", "object"] as const;
export const SPLITS = ["turn"] as const;
export const REDACTION_CHOICES = [...REDACTION_MODES, "none"] as const;

export interface ConvertOptions extends BatchOptions, Omit<WriteOptions, "prices"> {
  /** The id of a format. */
  readonly to: string;
  readonly source?: string;
  /** The file or folder to write. */
  readonly out?: string;
  /** Takes the text where there is no `out`. */
  readonly write?: Write;
  /** The path of the manifest. With an option that drops or masks, it lies beside `out` by default. */
  readonly manifest?: string;
  /** Keeps only the sessions that pass the quality gate. */
  readonly passing?: boolean;
  /** Keeps only the sessions whose outcome is that they resolved their task. */
  readonly resolved?: boolean;
  /** Drops the sessions that have a finding of one of these lint rules, in any tier. */
  readonly dropFindings?: readonly string[];
  readonly preset?: Preset;
  /** The path of the gate's configuration, or its content as an object. */
  readonly config?: string | object;
  /** The ids of the gate's checks to turn off. */
  readonly skip?: readonly string[];
  /** Keeps replies with a hard defect out of training. */
  readonly maskFindings?: boolean;
  /** The path of a tools.json, for the linter and for the tools that training rows declare. */
  readonly tools?: string;
  /** The path of a file with the system prompt of an agent that logs none. */
  readonly system?: string;
  /** The path of the linter's configuration. The library does not look for one. */
  readonly lintConfig?: string;
  /** The path of a price list. */
  readonly prices?: string;
  /** What to hide. By default that is credentials in the formats that are made to be passed on, and else nothing. */
  readonly redact?: (typeof REDACTION_CHOICES)[number];
  /** The path of a file of further words to hide, one on each line. */
  readonly redactTerms?: string;
  /** Makes equal texts give equal anchors across inputs. By default each input is its own key. */
  readonly redactKey?: string;
  /** What the page has read already, in place of `tools` and `lintConfig`. @internal */
  readonly given?: { readonly lint: LintSettings } & Pick<Given, "rowTools" | "sourceRowTools">;
  /** Told of each session in turn. In the inspection only secrets are masked. */
  readonly onSession?: (entry: ManifestEntry, inspection: Inspection) => void;
}

function redactionOf({ isFor }: Writer, { redact, redactTerms }: ConvertOptions): RedactionMode | undefined {
  if (redact !== undefined) return redact === "none" ? undefined : redact;
  return isFor || redactTerms !== undefined ? "credentials" : undefined;
}

function refuseRowOptions({ id, layout, takes }: Writer, options: ConvertOptions): void {
  if (options.for !== undefined) oneOf("trainer", options.for, TRAINER_NAMES);
  if (options.split !== undefined) oneOf("split", options.split, SPLITS);
  if (layout !== "rows") {
    const flags = {
      for: options.for,
      split: options.split,
      system: options.system,
      "with-metadata": options.withMetadata,
    };
    const [flag] = Object.entries(flags).find(([, value]) => value) ?? [];
    if (flag)
      throw new UsageError({
        en: `--${flag} shapes training rows, and ${id} has none. Use --to openai.`,
        zh: `--${flag} 用于调整训练数据行，而 ${id} 格式没有训练数据行。请使用 --to openai。`,
      });
  } else if (options.for && !takes?.includes("for"))
    throw new UsageError({
      en: `${id} rows are for LLaMA-Factory. Leave out --for, or use --to openai.`,
      zh: `${id} 格式专供 LLaMA-Factory 使用。请去掉 --for，或使用 --to openai。`,
    });
  else if (options.split && !takes?.includes("split"))
    throw new UsageError({
      en: `LLaMA-Factory keeps the reasoning of every turn, and would train on earlier turns again. Leave out --split, or use --to openai.`,
      zh: "LLaMA-Factory 会保留每一轮的思考，因而会重复训练前面的轮次。请去掉 --split，或使用 --to openai。",
    });
  if (options.for && options.arguments)
    throw new UsageError({
      en: "--for settles the form of arguments. Leave out --arguments.",
      zh: "--for 已经决定了参数的形式。请去掉 --arguments。",
    });
}

function systemPromptIn(text: string): string {
  const prompt = text.replace(/\r\n?/g, "\n").trim();
  if (prompt === "")
    throw new UsageError({
      en: "it is empty. Write the system prompt in it",
      zh: "文件是空的。请在其中写上系统提示词",
    });
  return prompt;
}

/** An option that would change nothing is a mistake, and one that the user would not notice. */
function refuseUselessOptions(writer: Writer, options: ConvertOptions): void {
  const { id, masks, holdsFindings } = writer;
  if (options.maskFindings && !masks) {
    const able = WRITERS.flatMap((other) => (other.masks ? other.id : [])).join(" or ");
    throw new UsageError({
      en: `${id} cannot keep a reply out of training. Leave out --mask-findings${able && `, or use --to ${able}`}.`,
      zh: `${id} 格式无法把某条回复排除在训练之外。请去掉 --mask-findings${able && `，或使用 --to ${able}`}。`,
    });
  }
  if (options.arguments !== undefined) oneOf("form of arguments", options.arguments, ARGUMENT_FORMS);
  if (options.redact !== undefined) oneOf("redaction", options.redact, REDACTION_CHOICES);
  if (options.redactKey !== undefined && (!redactionOf(writer, options) || options.redactKey === ""))
    throw new UsageError({
      en: "--redact-key needs a key that is not empty, and --redact to say what to hide.",
      zh: "--redact-key 的值不能为空，并且要用 --redact 说明隐藏什么。",
    });
  if (options.redactTerms !== undefined && options.redact === "none")
    throw new UsageError({
      en: "--redact none hides nothing. Leave it out to hide the words of --redact-terms.",
      zh: "--redact none 不会隐藏任何内容。要隐藏 --redact-terms 中的词语，请去掉它。",
    });
  if (options.dropFindings?.length === 0)
    throw new UsageError({
      en: "--drop-findings needs the id of a rule, such as R4.",
      zh: "--drop-findings 需要规则的 ID，例如 R4。",
    });
  if (holdsFindings) return;
  if (!options.passing && (options.preset ?? options.config ?? options.skip) !== undefined)
    throw new UsageError({
      en: "--preset, --config and --skip set up the gate. Add --passing to keep only the runs that pass it.",
      zh: "--preset、--config 和 --skip 用于设置质检。请加上 --passing，只保留通过质检的轨迹。",
    });
  const forLinter = writer.layout === "rows" ? options.lintConfig : (options.tools ?? options.lintConfig);
  if (!needsLinter(options) && forLinter !== undefined)
    throw new UsageError({
      en: "--tools sets up the linter. Add --mask-findings or --drop-findings to use it.",
      zh: "--tools 用于设置规则检查。请加上 --mask-findings 或 --drop-findings 来使用它。",
    });
}

/** These two are only warned of, so that a script may give the same flags to every format. */
function warnOfUnusedOptions({ id, takes }: Writer, options: ConvertOptions): void {
  for (const option of ["arguments", "prices"] as const) {
    if (options[option] === undefined || takes?.includes(option)) continue;
    const able = WRITERS.flatMap((writer) => (writer.takes?.includes(option) ? writer.id : [])).join(" or ");
    warnOf(options)({
      en: `--${option} changes nothing in ${id}. It is for --to ${able}.`,
      zh: `--${option} 对 ${id} 不起作用，它适用于 --to ${able}。`,
    });
  }
}

export const needsLinter = ({ to, maskFindings, dropFindings }: ConvertOptions): boolean =>
  Boolean(maskFindings || dropFindings || writerFor(to).holdsFindings);

export const isCurated = ({ passing, resolved, maskFindings, dropFindings }: ConvertOptions): boolean =>
  Boolean(passing || resolved || maskFindings || dropFindings);

export async function settingsFor(writer: Writer, options: ConvertOptions): Promise<ConvertSettings> {
  refuseUselessOptions(writer, options);
  refuseRowOptions(writer, options);
  warnOfUnusedOptions(writer, options);
  const { passing = false, maskFindings = false, lintConfig, tools, prices, given } = options;
  const warn = warnOf(options);
  const plugins = await loadPlugins(options.plugins);
  const setUpLint = async (): Promise<LintSettings> =>
    (await (await import("../../analysis/lint/setup.js")).setUpLint({ config: lintConfig, tools, warn }, plugins))
      .settings;
  const lint = needsLinter(options) ? (given?.lint ?? (await setUpLint())) : undefined;
  const dropRules =
    options.dropFindings &&
    (await import("../../analysis/lint/choices.js")).selectRules(options.dropFindings, plugins).map(({ id }) => id);
  const rowTools =
    writer.layout === "rows" && tools !== undefined
      ? (lint?.tools ?? (await import("../../analysis/lint/tools-file.js")).readTools(tools, warn))
      : given?.rowTools;
  return {
    to: writer.id,
    passing,
    resolved: options.resolved || undefined,
    maskFindings,
    arguments: options.arguments,
    for: options.for,
    split: options.split,
    withMetadata: options.withMetadata,
    systemPrompt: options.system === undefined ? undefined : readUserFile(options.system, systemPromptIn),
    rowTools,
    sourceRowTools: given?.sourceRowTools,
    redact: redactionOf(writer, options),
    terms: options.redactTerms === undefined ? undefined : readTerms(options.redactTerms),
    redactKey: options.redactKey,
    prices: await givenPrices(prices),
    gate:
      passing || writer.holdsFindings ? await (await import("../qc/index.js")).configOf(options, plugins) : undefined,
    lint: maskFindings || writer.holdsFindings ? lint : undefined,
    dropLint: lint && dropRules && { ...lint, rules: dropRules },
  };
}
