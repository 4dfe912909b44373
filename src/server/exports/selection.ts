// The sessions of an export, as `--session` names them.
import { groupBy } from "../../base/collections.js";
import { nameByPlace } from "../../inspect/pick-sessions.js";
import type { SessionRow } from "../api.js";
import type { ExportRequest } from "./api.js";

export interface Selection {
  /** Those that were asked for. */
  readonly rows: readonly SessionRow[];
  /** Undefined where the whole batch gives the same. Sessions that cannot be exported are left out. */
  readonly names?: readonly string[];
}

export function selectionOf({ sessions, passing }: ExportRequest, all: readonly SessionRow[]): Selection {
  const asked = sessions && new Set(sessions);
  const rows = all.filter((_, position) => asked?.has(position) ?? true);
  const isExported = ({ place, passed }: SessionRow): boolean => place !== undefined && (passed || !passing);
  const exported = rows.filter(isExported);
  if (exported.length === all.filter(isExported).length) return { rows };
  const byInput = groupBy(all, ({ inspection }) => inspection.input);
  const names = [...groupBy(exported, ({ inspection }) => inspection.input)].flatMap(([input, some]) =>
    some.length === byInput.get(input)?.length ? input : some.map(({ place = 1 }) => nameByPlace(input, place)),
  );
  return { rows, names };
}
