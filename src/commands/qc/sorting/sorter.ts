// Copies the runs of a judged batch into a folder of accepted ones and a folder of returned ones.
import { mkdirSync } from "node:fs";
import { join } from "node:path";
import type { QcReport } from "../../../analysis/qc/result.js";
import { UsageError } from "../../../base/errors.js";
import { yieldPeriodically, yieldToSignals } from "../../../base/pause.js";
import type { InputOptions } from "../../../engine/options.js";
import type { Found } from "../../../input/paths.js";
import { Scratch } from "../../../input/scratch.js";
import { isStamped } from "../../../input/stamp.js";
import type { Plan } from "../../../inspect/plan.js";
import { type Draft, Drafts } from "../../../output/drafts.js";
import { filesIn, removeFrom } from "../../../output/folder.js";
import { OutputFiles } from "../../../output/guard.js";
import type { CheckLabels } from "../../../reports/qc-labels.js";
import { foreignFile, refuseUnfitFolders } from "./folders.js";
import { type Content, JudgedFiles } from "./judged-files.js";
import { LIST_NAMES, listOf } from "./lists.js";
import { SIDES, type Side, type SortedFolder, type SortOptions } from "./options.js";

async function fill(draft: Draft, content: Content): Promise<void> {
  for (const piece of content()) {
    draft.write(piece);
    await yieldPeriodically();
  }
  draft.close();
}

/** Give it to the run as its `keeper`, and close it in the end. */
export class Sorter {
  readonly scratch = new Scratch();
  readonly #folders: readonly { readonly side: Side; readonly folder: string }[];
  readonly #outputs: OutputFiles;
  #batch: [readonly Found[], Plan] = [[], { tasks: [], skips: [] }];

  /** Folders that cannot be used are refused here, so that they cost no run. */
  constructor(paths: readonly string[], options: SortOptions & InputOptions) {
    if (options.sessions?.length)
      throw new UsageError({
        en: "--accepted and --returned sort a whole batch. Leave out --session.",
        zh: "--accepted 和 --returned 针对整个批次，请去掉 --session。",
      });
    this.#outputs = options.outputs ?? new OutputFiles();
    this.#folders = SIDES.flatMap((side) => (options[side] === undefined ? [] : { side, folder: options[side] }));
    const folders = this.#folders.map(({ folder }) => folder);
    refuseUnfitFolders(folders, paths);
  }

  keep(found: readonly Found[], plan: Plan): void {
    this.#batch = [found, plan];
  }

  /** No file appears before all are written. `wanted` are the only results to copy. */
  async sort(report: QcReport, labels: CheckLabels, wanted = report.results): Promise<SortedFolder[]> {
    const judged = new JudgedFiles(...this.#batch, report.results, Object.values(LIST_NAMES));
    const drafts = new Drafts(new OutputFiles());
    const stale: [folder: string, name: string][] = [];
    const sorted: SortedFolder[] = [];
    try {
      for (const { side, folder } of this.#folders) {
        const { files, runs } = judged.copiesFor(wanted.filter(({ passed }) => passed === (side === "accepted")));
        const [listName, list] = [LIST_NAMES[side], listOf(side, runs, report, labels)];
        for (const name of this.#earlierFiles(folder, listName, judged))
          if (!(name === listName ? list : files.has(name))) stale.push([folder, name]);
        if (list) await fill(drafts.create(join(folder, listName), "report"), list);
        for (const [name, content] of files) await fill(drafts.create(join(folder, name), "copy"), content);
        const onlyListed = runs.filter(({ file }) => file === undefined).length;
        sorted.push({ side, folder, runs: runs.length, onlyListed, list: list && join(folder, listName) });
      }
      await yieldToSignals();
      drafts.commit();
      for (const [folder, name] of stale) removeFrom(folder, name);
      for (const { folder } of sorted) mkdirSync(folder, { recursive: true });
      return sorted;
    } finally {
      drafts.discard();
    }
  }

  close(): void {
    this.scratch.remove();
  }

  /** What an earlier judging of this batch left in a folder. Anything else is refused, but for this run's own reports. */
  #earlierFiles(folder: string, listName: string, judged: JudgedFiles): string[] {
    const names = filesIn(folder).filter((name) => !this.#outputs.includes(join(folder, name), false));
    for (const name of names) {
      const path = join(folder, name);
      if (!(name === listName ? isStamped(path) : judged.isCopy(name, path))) throw foreignFile(folder, name);
    }
    return names;
  }
}
