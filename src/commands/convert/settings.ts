// Checks the options of a conversion, and reads the files that they name.
import type { Preset } from "../../analysis/qc/options.js";
import { UsageError } from "../../base/errors.js";
import { oneOf } from "../../base/one-of.js";
import type { BatchOptions } from "../../engine/run-job.js";
import type { Inspection } from "../../inspect/reading.js";
import { loadPlugins } from "../../plugins/plugins.js";
import { REDACTION_MODES, type RedactionMode } from "../../privacy/redact.js";
import { readTerms } from "../../privacy/terms.js";
import { WRITERS, writerFor } from "../../writers/table.js";
import type { WriteOptions, Writer } from "../../writers/writer.js";
import type { Write } from "./destination.js";
import type { ConvertSettings } from "./job.js";
import type { ManifestEntry } from "./manifest.js";

export const ARGUMENT_FORMS = ["string", "object"] as const;
export const REDACTION_CHOICES = [...REDACTION_MODES, "none"] as const;

export interface ConvertOptions extends BatchOptions, Pick<WriteOptions, "arguments"> {
  /** The id of a format. */
  readonly to: string;
  readonly source?: string;
  /** The file or folder to write. */
  readonly out?: string;
  /** Takes the text where there is no `out`. */
  readonly write?: Write;
  /** The path of the manifest. With `passing` or `maskFindings`, it lies beside `out` by default. */
  readonly manifest?: string;
  /** Keeps only the sessions that pass the quality gate. */
  readonly passing?: boolean;
  readonly preset?: Preset;
  /** The path of the gate's configuration, or its content as an object. */
  readonly config?: string | object;
  /** Keeps replies with a hard defect out of training. */
  readonly maskFindings?: boolean;
  /** The path of the linter's tools.json. */
  readonly tools?: string;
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
  /** Told of each session in turn. In the inspection only secrets are masked. */
  readonly onSession?: (entry: ManifestEntry, inspection: Inspection) => void;
}

function redactionOf({ isFor }: Writer, { redact, redactTerms }: ConvertOptions): RedactionMode | undefined {
  if (redact !== undefined) return redact === "none" ? undefined : redact;
  return isFor || redactTerms !== undefined ? "credentials" : undefined;
}

/** An option that would change nothing is a mistake, and one that the user would not notice. */
function refuseUselessOptions(writer: Writer, options: ConvertOptions): void {
  const { id, masks, holdsFindings } = writer;
  if (options.maskFindings && !masks) {
    const able = WRITERS.flatMap((other) => (other.masks ? other.id : [])).join(" or ");
    throw new UsageError(
      `${id} cannot keep a reply out of training. Leave out --mask-findings${able && `, or use --to ${able}`}.`,
    );
  }
  if (options.arguments !== undefined) oneOf("form of arguments", options.arguments, ARGUMENT_FORMS);
  if (options.redact !== undefined) oneOf("redaction", options.redact, REDACTION_CHOICES);
  if (options.redactKey !== undefined && (!redactionOf(writer, options) || options.redactKey === ""))
    throw new UsageError("--redact-key needs a key that is not empty, and --redact to say what to hide.");
  if (options.redactTerms !== undefined && options.redact === "none")
    throw new UsageError("--redact none hides nothing. Leave it out to hide the words of --redact-terms.");
  if (holdsFindings) return;
  if (!options.passing && (options.preset ?? options.config) !== undefined)
    throw new UsageError("--preset and --config set up the gate. Add --passing to keep only the runs that pass it.");
  if (!options.maskFindings && (options.tools ?? options.lintConfig) !== undefined)
    throw new UsageError("--tools sets up the linter. Add --mask-findings to use it.");
}

/** These two are only warned of, so that a script may give the same flags to every format. */
function warnOfUnusedOptions({ id, takes }: Writer, options: ConvertOptions): void {
  for (const option of ["arguments", "prices"] as const) {
    if (options[option] === undefined || takes?.includes(option)) continue;
    const able = WRITERS.flatMap((writer) => (writer.takes?.includes(option) ? writer.id : [])).join(" or ");
    options.onWarning?.(`--${option} changes nothing in ${id}. It is for --to ${able}.`);
  }
}

export const needsLinter = ({ to, maskFindings }: ConvertOptions): boolean =>
  Boolean(maskFindings || writerFor(to).holdsFindings);

export async function settingsFor(writer: Writer, options: ConvertOptions): Promise<ConvertSettings> {
  refuseUselessOptions(writer, options);
  warnOfUnusedOptions(writer, options);
  const { passing = false, maskFindings = false, lintConfig, tools, prices, onWarning } = options;
  const plugins = await loadPlugins(options.plugins);
  const lint = needsLinter(options)
    ? await (await import("../../analysis/lint/setup.js")).setUpLint({ config: lintConfig, tools, onWarning }, plugins)
    : undefined;
  return {
    to: writer.id,
    passing,
    maskFindings,
    arguments: options.arguments,
    redact: redactionOf(writer, options),
    terms: options.redactTerms === undefined ? undefined : readTerms(options.redactTerms),
    redactKey: options.redactKey,
    prices: prices === undefined ? undefined : (await import("../../prices/load.js")).loadPrices(prices),
    gate:
      passing || writer.holdsFindings ? await (await import("../qc/index.js")).configOf(options, plugins) : undefined,
    lint: lint?.settings,
  };
}
