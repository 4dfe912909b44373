// The command that writes what an export from the page does.
import { readdirSync } from "node:fs";
import { isDeepStrictEqual } from "node:util";
import { CATALOGUE } from "../../analysis/qc/catalogue.js";
import { DEFAULT_PRESET, presetSettings, type QcConfig, settingsOf } from "../../analysis/qc/config.js";
import type { Language, Wording } from "../../base/languages.js";
import { isSide } from "../../commands/qc/sorting/options.js";
import { writerFor } from "../../writers/table.js";
import type { SessionRow } from "../api.js";
import type { RunInput, RunSetup } from "../run-setup.js";
import type { ExportCommand, ExportRequest } from "./api.js";
import { commandLine } from "./quoting.js";
import { type Selection, selectionOf } from "./selection.js";

const CONFIG_FILE = "qc.json";

/** By `to`. A download is named after its batch and this. */
export const OUTPUT_NAMES: Readonly<Record<ExportRequest["to"], string>> = {
  openai: "train.jsonl",
  sharegpt: "train.jsonl",
  model: "redacted.jsonl",
  html: "transcripts",
  accepted: "accepted",
  returned: "returned",
};

// biome-ignore format: one note a line
const NOTES = {
  loose: { en: "Run it in a folder that holds only the uploaded files.", zh: "请在只包含所上传文件的文件夹中运行。" },
  wholeBatch: { en: "The command sorts the whole batch. The zip holds only the chosen sessions.", zh: "该命令处理整个批次，而压缩包只包含所选的会话。" },
  tools: { en: "tools.json is the file that you added to this job.", zh: "tools.json 是你为该任务添加的那份文件。" },
  someTools: { en: "Only some of these sessions were given a tools.json, which one command cannot do.", zh: "这些会话中只有一部分添加了 tools.json，单条命令无法做到这一点。" },
  someSources: { en: "A source was forced on single files, which the command does not do. Run it on each of those with --source.", zh: "部分文件单独指定了来源，该命令不会这样做。请对这些文件分别加上 --source 运行。" },
} as const satisfies Record<string, Wording>;

/** An upload is named as it was on the user's disk. */
function pathOf({ path, cwd }: RunInput): string {
  const [top = ".", other] = cwd === undefined ? [path] : readdirSync(cwd);
  return other === undefined ? top.replace(/^[-~]/, "./$&") : ".";
}

const flag = (name: string, value: string | boolean | undefined): string[] =>
  typeof value === "string" ? [`--${name}`, value] : value ? [`--${name}`] : [];

/** Undefined where flags cannot say how the checks differ from the preset. */
function gateFlags(config: QcConfig): string[] | undefined {
  const changed = CATALOGUE.filter(
    (check) => !isDeepStrictEqual(settingsOf(check, config), presetSettings(check, config.preset)),
  );
  if (changed.some((check) => settingsOf(check, config).enabled)) return undefined;
  const preset = config.preset === DEFAULT_PRESET ? undefined : config.preset;
  return [...flag("preset", preset), ...changed.flatMap(({ id }) => flag("skip", id))];
}

function toolsNote({ settings: { tools, sourceTools } }: RunSetup, rows: readonly SessionRow[]): Wording | undefined {
  const readable = rows.filter(({ place }) => place !== undefined);
  const given = new Set(readable.map(({ inspection }) => sourceTools.get(inspection.source ?? "") ?? tools));
  if (given.size > 1) return NOTES.someTools;
  return [...given][0] && NOTES.tools;
}

/** What `convert` and `qc` do not share. */
interface Work {
  readonly words: readonly string[];
  readonly runsGate: boolean;
  readonly note?: Wording;
}

function conversion(request: ExportRequest, setup: RunSetup, { rows, names = [] }: Selection, out: string): Work {
  const { to, passing = false, redact } = request;
  const { layout, holdsFindings = false, isFor } = writerFor(to);
  const note = layout === "rows" || holdsFindings ? toolsNote(setup, rows) : undefined;
  const words = [
    ...flag("to", to),
    ...flag("for", request.for),
    ...flag("split", request.split),
    ...flag("passing", passing),
    ...flag("resolved", request.resolved),
    ...flag("mask-findings", request.maskFindings),
    ...flag("redact", redact === "credentials" && isFor ? undefined : redact),
    ...flag("tools", note === NOTES.tools && "tools.json"),
    ...flag("out", out),
    ...names.flatMap((name) => flag("session", name)),
  ];
  return { words, runsGate: passing || holdsFindings, note };
}

export function commandOf(
  request: ExportRequest,
  setup: RunSetup,
  all: readonly SessionRow[],
  language: Language,
): ExportCommand {
  const { input, settings } = setup;
  const { to } = request;
  const selection = selectionOf(request, all);
  const path = pathOf(input);
  // The next run would read an output that lay in the batch.
  const out = `${path === "." ? "../" : ""}${OUTPUT_NAMES[to]}`;
  const work: Work = isSide(to)
    ? { words: flag(to, out), runsGate: true, note: selection.rows.length < all.length ? NOTES.wholeBatch : undefined }
    : conversion(request, setup, selection, out);
  const gate = work.runsGate ? gateFlags(settings.config) : [];
  const words = [
    ...["trajkit", isSide(to) ? "qc" : "convert", path],
    ...(gate ?? flag("config", CONFIG_FILE)),
    ...flag("source", settings.config.format),
    ...flag("zip-encoding", settings.zipEncoding ?? input.zipEncoding),
    // The language also decides how the names in a zip are read.
    ...flag("lang", [language, input.language].includes("zh") && "zh"),
    ...work.words,
  ];
  const isForced = selection.rows.some(({ inspection }) => settings.fileSources.has(inspection.input));
  const notes = [path === "." && NOTES.loose, work.note, isForced && NOTES.someSources].filter((note) => !!note);
  return { command: commandLine(words), config: gate ? undefined : settings.config, notes };
}
