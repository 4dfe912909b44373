// Finds the tasks and outcomes of a batch in the files of the harnesses.

import { getOrCreate } from "../base/collections.js";
import type { Warn } from "../base/errors.js";
import type { Wording } from "../base/languages.js";
import type { InputFile } from "../input/file.js";
import { DiskTree, LoneFile } from "../input/tree.js";
import type { Scored } from "../model/scored.js";
import type { Result, ResultRule } from "./contract.js";
import { type Folders, ResultFolder } from "./result-folder.js";
import { LAYOUTS } from "./table.js";

export type TrialScore = Scored & { readonly trial: string };

const LOG_RULES = LAYOUTS.map(({ logs }) => logs);
const RESULT_RULES = LAYOUTS.flatMap(({ results }) => results);

const wholePathOf = (file: InputFile): string => [...file.folders.reverse(), file.baseName].join("/");

export class Results {
  /** From inside an archive, the folders around it cannot be seen. */
  readonly #onDisk: Folders;
  readonly #inArchives: Folders;
  readonly #seen = new Set<ResultFolder>();
  readonly #trialsById = new Map<string, string>();

  constructor(onWarning?: Warn) {
    const told = new Set<string>();
    const warn = (warning: Wording): void => {
      if (!told.has(warning.en)) onWarning?.(warning);
      told.add(warning.en);
    };
    this.#onDisk = { known: new Map(), warn };
    this.#inArchives = { known: new Map(), warn };
  }

  /** The trial that this is a log of. */
  ofLog(file: InputFile): TrialScore | undefined {
    for (const result of this.#apply(LOG_RULES, file)) if (result) return this.#scoreOf(result);
    return undefined;
  }

  /** The trials that this file of a harness tells of, and that no log or earlier file has shown. By their folders. */
  *newIn(file: InputFile): Generator<[folder: string, TrialScore], void> {
    for (const results of this.#apply(RESULT_RULES, file))
      for (const result of results)
        if (!this.#seen.has(result.trial)) yield [result.trial.display, this.#scoreOf(result)];
  }

  /** What each rule reads wherever it matches, the outermost folder first. */
  *#apply<Found>(rules: readonly ResultRule<Found>[], file: InputFile): Generator<Found, void> {
    if (file.tree instanceof LoneFile) return;
    const whole = wholePathOf(file);
    for (const rule of rules) {
      if (whole.search(rule.path) < 0) continue;
      const folders = file.tree instanceof DiskTree ? this.#onDisk : this.#inArchives;
      for (const { index } of whole.matchAll(rule.path)) {
        const [folder, path] = [whole.slice(0, index).replace(/\/$/, "") || ".", whole.slice(index)];
        const up = ["."].concat(path.split("/").slice(1).fill("..")).join("/");
        yield rule.read(
          getOrCreate(folders.known, folder, () => new ResultFolder(folders, file, up, folder)),
          path,
        );
      }
    }
  }

  #scoreOf({ trial: folder, task, outcome, id, aliases = [] }: Result): TrialScore {
    for (const name of [folder, ...aliases]) this.#seen.add(name);
    const key = JSON.stringify([id, task, outcome?.resolved]);
    const trial = id === undefined ? folder.display : getOrCreate(this.#trialsById, key, () => folder.display);
    return { task, outcome, trial };
  }
}
