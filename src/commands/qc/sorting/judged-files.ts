// The files of a judged batch, and what a folder gets of them for some of its runs.
import type { SessionResult } from "../../../analysis/qc/result.js";
import { getOrCreate, groupBy } from "../../../base/collections.js";
import { storedChunks } from "../../../input/bytes.js";
import type { InputFile } from "../../../input/file.js";
import type { Found } from "../../../input/paths.js";
import { hasOnlyRowsOf, type Rows, rowsOf } from "../../../input/rows.js";
import type { Plan } from "../../../inspect/plan.js";
import { haveSameBytes } from "../../../output/guard.js";
import { type Delivery, deliveryOf } from "./delivery.js";
import { Names } from "./names.js";

/** A run, with the file that holds it in its folder. It has none if its input could not be split or read. */
export interface Placed {
  readonly result: SessionResult;
  readonly file?: string;
}

export type Content = () => Iterable<Buffer | string>;

interface Copy {
  readonly name: string;
  readonly content: Content;
  readonly results: readonly SessionResult[];
}

/** Runs that were written onto one line share a row, which is not accepted unless they all are. */
function keptRows({ positions }: Rows, all: readonly SessionResult[], chosen: ReadonlySet<SessionResult>): Set<number> {
  const spoilt = new Set(positions.filter((_, run) => !all[run]?.passed));
  const isKept = (result: SessionResult, row: number): boolean =>
    chosen.has(result) && !(result.passed && spoilt.has(row));
  return new Set(positions.filter((row, run) => isKept(all[run] as SessionResult, row)));
}

export class JudgedFiles {
  readonly #results: ReadonlyMap<string, readonly SessionResult[]>;
  readonly #delivery: Delivery;
  readonly #names: Names;
  readonly #rows = new Map<InputFile, Rows | null>();

  /** No file gets one of the `reserved` names. */
  constructor(found: readonly Found[], plan: Plan, results: readonly SessionResult[], reserved: readonly string[]) {
    this.#results = groupBy(results, ({ input }) => input);
    this.#delivery = deliveryOf(found, plan, [...this.#results.keys()]);
    const { files, attachments } = this.#delivery;
    this.#names = new Names([...[...files.values()].flat(), ...attachments.map(({ file }) => file)], reserved);
  }

  /** The content of each file by its path in the folder, and the place of each run. */
  copiesFor(results: readonly SessionResult[]): { files: Map<string, Content>; runs: Placed[] } {
    const chosen = new Set(results);
    const files = new Map<string, Content>();
    const fileOf = new Map<SessionResult, string>();
    const copied = new Set<string>();
    const addWhole = (file: InputFile): unknown => files.set(this.#names.whole(file), () => storedChunks(file.path));
    for (const input of new Set(results.map((result) => result.input))) {
      const [file, ...sideFiles] = this.#delivery.files.get(input) ?? [];
      const copy = file && this.#copyOf(file, chosen);
      if (!copy) continue;
      files.set(copy.name, copy.content);
      for (const result of copy.results) fileOf.set(result, copy.name);
      sideFiles.forEach(addWhole);
      copied.add(input);
    }
    for (const { file, inputs } of this.#delivery.attachments)
      if (inputs.some((input) => copied.has(input))) addWhole(file);
    return { files, runs: results.map((result) => ({ result, file: fileOf.get(result) })) };
  }

  /** Whether the file at `path` holds nothing but what a copy with this name may hold. */
  isCopy(name: string, path: string): boolean {
    const file = this.#names.fileAt(name);
    if (!file) return false;
    if (haveSameBytes(path, file.path)) return true;
    const rows = this.#rowsOf(file);
    return rows !== null && hasOnlyRowsOf(path, file, rows);
  }

  #copyOf(file: InputFile, chosen: ReadonlySet<SessionResult>): Copy | undefined {
    const all = this.#results.get(file.display) ?? [];
    if (all.every((result) => chosen.has(result)))
      return { name: this.#names.whole(file), content: () => storedChunks(file.path), results: all };
    const rows = this.#rowsOf(file);
    const kept = rows && keptRows(rows, all, chosen);
    if (!rows || !kept?.size) return undefined;
    const results = all.filter((_, run) => kept.has(rows.positions[run] as number));
    return { name: this.#names.rows(file), content: () => rows.only(kept), results };
  }

  /** A file is read again for this, and so only if it has to be split. */
  #rowsOf(file: InputFile): Rows | null {
    const starts = (this.#results.get(file.display) ?? []).map(({ loc }) => loc);
    return getOrCreate(this.#rows, file, () => (starts.length > 1 && rowsOf(file, starts)) || null);
  }
}
