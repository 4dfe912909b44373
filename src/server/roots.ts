// Which paths on this computer the page may have read.
import { realpathSync, statSync } from "node:fs";
import { homedir } from "node:os";
import { basename, resolve } from "node:path";
import { UsageError, wordedCause } from "../base/errors.js";
import type { Wording } from "../base/languages.js";
import { realPathWithin } from "../input/within.js";
import { HttpError } from "./failure.js";
import type { JobInput } from "./job.js";

const unusable = (root: string, why: Wording): UsageError =>
  new UsageError({ en: `Cannot use ${root} as a root: ${why.en}`, zh: `无法把 ${root} 用作根目录：${why.zh}` });

function realFolder(root: string): string {
  try {
    if (statSync(root).isDirectory()) return realpathSync.native(root);
  } catch (error) {
    const { en, zh } = wordedCause(error);
    throw unusable(root, { en: `${en}. Check the path.`, zh: `${zh}。请检查路径。` });
  }
  throw unusable(root, {
    en: "it is no folder. Name the folder that holds it.",
    zh: "它不是文件夹。请指定它所在的文件夹。",
  });
}

/** The real paths of the roots. */
export function resolveRoots(given: readonly string[]): string[] {
  const roots = given.map((root) => {
    const real = realFolder(root);
    if (realPathWithin(homedir(), [real]) === undefined) return real;
    throw unusable(root, {
      en: "it holds your whole home folder. Name the folder of the logs.",
      zh: "它包含你的整个主目录。请指定日志所在的文件夹。",
    });
  });
  return [...new Set(roots)];
}

/** A relative path starts at a root, or else where the server was started. */
function pathsMeant(given: string, roots: readonly string[]): string[] {
  const from = (start: string): string[] => [realPathWithin(resolve(start, given), roots) ?? []].flat();
  const underRoots = [...new Set(roots.flatMap(from))];
  return underRoots.length > 0 ? underRoots : from(".");
}

/** The refusal is the same whether or not the path exists. */
export function inputAtPath(given: string, roots: readonly string[], showsContent: boolean): JobInput {
  const [path, other] = pathsMeant(given, roots);
  if (path === undefined)
    throw new HttpError(403, {
      en: "No such path is under a root. Check it, or start trajkit serve with --root and its folder.",
      zh: "根目录下没有这个路径。请检查路径，或在启动 trajkit serve 时用 --root 指定它所在的文件夹。",
    });
  if (other !== undefined)
    throw new UsageError({
      en: `That path may mean ${path} or ${other}. Give it in full.`,
      zh: `这个路径可能指 ${path}，也可能指 ${other}。请填写完整路径。`,
    });
  const stats = statSync(path);
  if (stats.isFile() || stats.isDirectory()) return { name: basename(path), path, within: roots, showsContent };
  throw new UsageError({
    en: "That path is not a file or folder. Check it.",
    zh: "这个路径不是文件或文件夹，请检查。",
  });
}
