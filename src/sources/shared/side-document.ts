import { wordedCause } from "../../base/errors.js";
import type { SessionBuilder } from "../../builder/session.js";
import type { InputFile } from "../../input/file.js";
import { documentOf, rootOf } from "../../input/records.js";

/** The JSON of an optional side file. A broken one is a loss of `session`, and does not stop its reading. */
export function sideDocument(file: InputFile | undefined, session?: SessionBuilder): unknown {
  if (!file) return undefined;
  try {
    return documentOf(file);
  } catch (error) {
    const { en, zh } = wordedCause(error);
    session?.lose(undefined, rootOf(file), {
      en: `a side file was not read: ${en}`,
      zh: `有一个附属文件未能读取：${zh}`,
    });
    return undefined;
  }
}
