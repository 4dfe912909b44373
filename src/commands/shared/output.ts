import { extname, resolve } from "node:path";
import { UsageError } from "../../base/errors.js";
import { lookUp } from "../../base/json.js";
import type { OutputKind } from "../../input/own-output.js";
import { Drafts } from "../../output/drafts.js";
import { OutputFiles } from "../../output/guard.js";
import { write } from "./console.js";
import { onSuccess } from "./ending.js";

/** All that this process writes. A shell makes the file of `> runs/out.jsonl` before the folder is listed. */
export const outputs = new OutputFiles();
outputs.add(process.stdout.fd, { en: "the file that standard output goes to", zh: "标准输出重定向到的文件" });
outputs.add(process.stderr.fd, { en: "the file that standard error goes to", zh: "标准错误重定向到的文件" });

const drafts = new Drafts(outputs);
let isDeferred = false;

export interface Output {
  write(text: string): Promise<void> | void;
  /** Marks the output as complete. The file appears only after this call, once the command has succeeded. */
  commit(): void;
}

/** Standard output where there is no path. Open it before the inputs are listed, so that it is not among them. */
export function openOutput(path: string | undefined, kind: OutputKind): Output {
  if (path === undefined || path === "-") return { write, commit() {} };
  const draft = drafts.create(path, kind);
  if (!isDeferred) onSuccess(() => drafts.commit(({ isClosed }) => isClosed));
  isDeferred = true;
  return { write: (text) => draft.write(text), commit: () => draft.close() };
}

export async function writeWhole(output: Output, chunks: Iterable<string>): Promise<void> {
  for (const chunk of chunks) await output.write(chunk);
  output.commit();
}

/** The files of `--report`, each in the format that its suffix names. */
export function openReports<Input extends unknown[]>(
  paths: readonly string[],
  formats: Readonly<Record<string, (...input: Input) => Iterable<string>>>,
): ((...input: Input) => Promise<void>)[] {
  const distinct = new Map(paths.map((path) => [resolve(path), path]));
  return [...distinct.values()].map((path) => {
    const format = lookUp(formats, extname(path).slice(1).toLowerCase());
    if (!format) {
      const suffixes = Object.keys(formats).map((suffix) => `.${suffix}`);
      throw new UsageError({
        en: `Cannot tell the format of ${path}. End its name with one of: ${suffixes.join(", ")}.`,
        zh: `无法判断 ${path} 的格式。请使用以下后缀之一：${suffixes.join("、")}。`,
      });
    }
    const output = openOutput(path, "report");
    return (...input) => writeWhole(output, format(...input));
  });
}
