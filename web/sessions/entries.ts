// A job's sessions, as its lists and tables name them.
import { Counter } from "../../src/base/counter.js";
import { withSlashes } from "../../src/reports/place.js";
import { QC_WORDS } from "../../src/reports/qc-words.js";
import type { SessionRow, Titles } from "../../src/server/api.js";
import type { SourceInfo } from "../../src/sources/listing.js";
import { STATES } from "../ui/badge.js";
import { t } from "../ui/preferences.js";
import { nameOf } from "../views/model/source-names.js";

export interface Entry extends SessionRow {
  readonly position: number;
  /** Its title, or else the shortest name that tells it from the others. */
  readonly name: string;
  /** Its path within the batch, with its id where the file holds several sessions. */
  readonly path: string;
  readonly agent: string;
  readonly time?: number;
  readonly searchText: string;
}

/** The `source` of inputs that no source read. */
export const NO_SOURCE = QC_WORDS.unrecognised.en;

export function agentOf(sources: readonly SourceInfo[], source: string | null): string {
  return source === null || source === NO_SOURCE ? t(QC_WORDS.unrecognised) : nameOf(sources, source);
}

/** The length of the folders that all paths start with. */
function sharedLength([first = "", ...others]: readonly string[]): number {
  let shared = first.slice(0, first.lastIndexOf("/") + 1);
  for (const path of others) while (!path.startsWith(shared)) shared = shared.replace(/[^/]*\/$/, "");
  return shared.length;
}

export function entriesOf(rows: readonly SessionRow[], titles: Titles, sources: readonly SourceInfo[]): Entry[] {
  const inputs = rows.map(({ inspection }) => withSlashes(inspection.input));
  const start = sharedLength(inputs);
  const sessionsIn = new Counter();
  for (const input of inputs) sessionsIn.add(input);
  const seen = new Counter();
  return rows.map((row, position) => {
    const { session, source, task, verdict } = row.inspection;
    const [input = "", title] = [inputs[position], titles[position]];
    const id = sessionsIn.countOf(input) > 1 ? (session ?? `#${seen.add(input)}`) : undefined;
    const agent = agentOf(sources, source);
    const words = [title, input, row.inspection.input, session, task, source, agent, t(STATES[verdict]), ...row.models];
    return {
      ...row,
      position,
      name: title ?? id ?? input.slice(start).split("/").slice(-2).join("/"),
      path: input.slice(start) + (id === undefined ? "" : ` · ${id}`),
      agent,
      time: row.startedAt === undefined ? undefined : Date.parse(row.startedAt),
      searchText: words.join("\n").toLowerCase(),
    };
  });
}

// Sweden writes dates as ISO 8601 does.
const CLOCK = new Intl.DateTimeFormat("sv-SE", { dateStyle: "short", timeStyle: "short" });

/** In the browser's time zone. */
export const timeOf = (time: number | undefined): string => (time === undefined ? "" : CLOCK.format(time));

/** A refused input has no transcript, and the model view says why. */
export function viewOf({ inspection: { verdict } }: SessionRow): "model" | "transcript" {
  return verdict === "ok" || verdict === "partial" ? "transcript" : "model";
}
