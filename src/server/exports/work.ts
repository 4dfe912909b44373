// Writes one export, in a child process that works where the job's run did.
import { readdirSync } from "node:fs";
import { join } from "node:path";
import { CATALOGUE } from "../../analysis/qc/catalogue.js";
import { UsageError } from "../../base/errors.js";
import type { Language, Wording } from "../../base/languages.js";
import { counted, grouped } from "../../base/words.js";
import { convertBatch } from "../../commands/convert/index.js";
import { conversionLines } from "../../commands/convert/text.js";
import { qc } from "../../commands/qc/index.js";
import { isSide, type Side } from "../../commands/qc/sorting/options.js";
import { Sorter } from "../../commands/qc/sorting/sorter.js";
import { describeSorted } from "../../commands/qc/sorting/text.js";
import { keepScratchIn } from "../../input/scratch.js";
import { writeZip } from "../../output/zip.js";
import { checkLabels } from "../../reports/qc-labels.js";
import { writerFor } from "../../writers/table.js";
import type { SessionRow } from "../api.js";
import { inputOptionsOf, lintSettingsOf, type RunSetup } from "../run-setup.js";
import type { ExportRequest } from "./api.js";
import { OUTPUT_NAMES } from "./command.js";
import { selectionOf } from "./selection.js";

export interface ExportOrder extends RunSetup {
  readonly request: ExportRequest;
  readonly rows: readonly SessionRow[];
  readonly language: Language;
  /** Its own, and empty. */
  readonly folder: string;
}

export interface Exported {
  /** Absent where nothing was left to export. `name` follows that of the batch in the download. */
  readonly file?: { readonly path: string; readonly name: string };
  readonly summary: readonly Wording[];
}

const CHANGED: Wording = {
  en: "The files have changed since they were judged. Read them again, and export the new results.",
  zh: "这些文件在质检之后有过改动。请重新读取，再导出新的结果。",
};
const NOTHING: Wording = { en: "None of these sessions can be exported.", zh: "这些会话中没有可以导出的。" };

async function zipOf(folder: string, name: string): Promise<Exported["file"]> {
  await writeZip(folder, `${folder}.zip`);
  return { path: `${folder}.zip`, name: `${name}.zip` };
}

/** The whole batch is judged again, since a verdict depends on it, and must come out as the page shows it. */
async function sort(side: Side, order: ExportOrder): Promise<Exported> {
  const { input, settings, request, rows, language } = order;
  const folder = join(order.folder, side);
  const keeper = new Sorter([input.path], { [side]: folder });
  try {
    const options = { ...inputOptionsOf(order), source: settings.config.format, config: settings.config, keeper };
    const report = await qc(input.path, options);
    const { results } = report;
    const isAsShown = (row: SessionRow, position: number): boolean =>
      row.inspection.input === results[position]?.input && row.passed === results[position].passed;
    if (results.length !== rows.length || !rows.every(isAsShown)) throw new UsageError(CHANGED);
    const asked = request.sessions && new Set(request.sessions);
    const wanted = results.filter((_, position) => asked?.has(position) ?? true);
    const [sorted] = await keeper.sort(report, checkLabels(CATALOGUE, language), wanted);
    if (!sorted?.runs) return { summary: [NOTHING] };
    const file = await zipOf(folder, side);
    return {
      file,
      summary: describeSorted({ ...sorted, folder: `${side}.zip`, list: sorted.list?.slice(folder.length + 1) }),
    };
  } finally {
    keeper.close();
  }
}

async function convert(order: ExportOrder): Promise<Exported> {
  const { input, settings, request } = order;
  const { rows, names } = selectionOf(request, order.rows);
  if (names?.length === 0) return { summary: [NOTHING] };
  const writer = writerFor(request.to);
  const name = OUTPUT_NAMES[request.to];
  const out = join(order.folder, name);
  const outcome = await convertBatch(input.path, {
    ...inputOptionsOf(order),
    ...request,
    source: settings.config.format,
    sessions: names,
    out,
    config: request.passing || writer.holdsFindings ? settings.config : undefined,
    given: {
      lint: lintSettingsOf(settings),
      ...(writer.layout === "rows" && { rowTools: settings.tools, sourceRowTools: settings.sourceTools }),
    },
  });
  const left = rows.length - outcome.sessions;
  const leftOut: Wording = {
    en: `Of the ${counted(rows.length, "chosen session")}, ${grouped(left)} did not pass, could not be read, or are copies.`,
    zh: `所选的 ${grouped(rows.length)} 个会话中，有 ${grouped(left)} 个未通过、无法读取或属于副本。`,
  };
  const summary = [...(left > 0 ? [leftOut] : []), ...conversionLines({ ...outcome, manifest: undefined }, true)];
  if (outcome.kept === 0) return { summary };
  if (request.to !== "html") return { file: { path: out, name }, summary };
  const [only = "", other] = readdirSync(out);
  return { file: other ? await zipOf(out, name) : { path: join(out, only), name: only }, summary };
}

export function writeExport(order: ExportOrder): Promise<Exported> {
  keepScratchIn(order.folder);
  const { to } = order.request;
  return isSide(to) ? sort(to, order) : convert(order);
}
