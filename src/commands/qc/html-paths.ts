// Files and places as those who delivered a batch know them: inside the delivery, wherever that was put.
import { posix } from "node:path";
import type { Place, QcReport } from "../../analysis/qc/result.js";
import { Counter } from "../../base/counter.js";
import type { Language } from "../../base/languages.js";
import { literalPattern } from "../../base/words.js";
import type { Loc } from "../../model/values.js";
import { liesIn, rowInWords } from "../../reports/place.js";

export class DeliveryPaths {
  readonly #roots: RegExp | undefined;
  readonly #shared = new Set<string>();

  constructor(
    { roots = [], results }: Pick<QcReport, "roots" | "results">,
    readonly language: Language,
  ) {
    // A place in an archive starts with the archive's own name.
    const archives = roots.flatMap((root) => (root.endsWith("!/") ? `${posix.basename(root)}/` : []));
    const longestFirst = [...roots, ...archives].sort((a, b) => b.length - a.length).map(literalPattern);
    this.#roots = roots.length > 0 ? new RegExp(`(?<=^|[\\s(（：“'"])(?:${longestFirst.join("|")})`, "g") : undefined;
    const inputs = new Counter();
    for (const { input } of results) if (inputs.add(input) > 1) this.#shared.add(input);
  }

  /** Takes a path, or one of our own sentences that may name some. */
  shorten(text: string): string {
    return this.#roots ? text.replace(this.#roots, "") : text;
  }

  /** What tells a session from the others of its file, if there are any. */
  whichOf({ input, session, loc }: Place): string | undefined {
    if (!this.#shared.has(input)) return undefined;
    return [loc.table === undefined && this.#inFile(loc, !loc.line), session].filter(Boolean).join(" · ");
  }

  /** A place as seen from its run: the line alone, or with the name of a side file. */
  placeOf(loc: Loc, run?: Place): string {
    // Where the line may hold the whole run, only the pointer tells where to look.
    const inFile = this.#inFile(loc, loc.line === undefined || loc.line === (run?.loc.line ?? 1) || this.#isRow(run));
    if (run && (loc.file === run.input || liesIn(run.input, loc))) return inFile;
    const folder = run && `${posix.dirname(run.loc.file)}/`;
    const file = folder && loc.file.startsWith(folder) ? loc.file.slice(folder.length) : this.shorten(loc.file);
    return `${file} ${inFile}`.trimEnd();
  }

  #isRow(run: Place | undefined): boolean {
    return run !== undefined && run.loc.line === undefined && this.#shared.has(run.input);
  }

  #inFile(loc: Loc, withPointer: boolean): string {
    const line = loc.line !== undefined && { en: `line ${loc.line}`, zh: `第 ${loc.line} 行` }[this.language];
    return [line, rowInWords(loc, this.language), withPointer && loc.pointer].filter(Boolean).join(" ");
  }
}
