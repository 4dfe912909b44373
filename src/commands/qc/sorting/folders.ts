// Guards the folders of --accepted and --returned. They end up with this batch's runs alone, and nothing in them is lost.
import { UsageError } from "../../../base/errors.js";
import { pathsFor } from "../../../input/wildcards.js";
import { isWithin, pathKey } from "../../../input/within.js";
import { existing } from "../../../output/drafts.js";

const overlap = (a: string, b: string): boolean => isWithin(a, b) || isWithin(b, a);

/** A later run would read the copies as more runs. `inputs` are the PATHs as they were given. */
export function refuseUnfitFolders(folders: readonly string[], inputs: readonly string[]): void {
  const taken = inputs.flatMap((given) => pathsFor(given.replace(/!\/.*/s, "")));
  for (const folder of folders) {
    if (folder === "" || folder === "-" || existing(folder)?.isDirectory() === false)
      throw new UsageError({
        en: `Cannot copy runs to "${folder}": it is not a folder. Name a new one.`,
        zh: `无法把轨迹复制到“${folder}”：它不是文件夹。请指定一个新文件夹。`,
      });
    const other = taken.find((path) => overlap(pathKey(folder), pathKey(path)));
    if (other !== undefined)
      throw new UsageError({
        en: `Cannot copy runs to ${folder}, since it and ${other} overlap. Name a folder of its own, outside the batch.`,
        zh: `无法把轨迹复制到 ${folder}：它与 ${other} 相互包含。请在批次之外另选一个单独的文件夹。`,
      });
    taken.push(folder);
  }
}

export function foreignFile(folder: string, name: string): UsageError {
  return new UsageError({
    en: `Will not copy runs to ${folder}, which holds ${name}, and that is no copy of a file in this batch. Name a new folder, or empty this one.`,
    zh: `不会把轨迹复制到 ${folder}：其中的 ${name} 不是本批次文件的副本。请指定新文件夹，或先将其清空。`,
  });
}
