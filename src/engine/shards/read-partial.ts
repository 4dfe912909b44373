// Reads one partial file. It is read twice, so that a fault in it is found before anything is printed.
import { cannot, InputError, UsageError, wordedCause } from "../../base/errors.js";
import { asObject, tryJson } from "../../base/json.js";
import { parseValidJson } from "../../base/long-integers.js";
import { RULE_VERSION } from "../../base/version.js";
import type { InputFile } from "../../input/file.js";
import { linesOf } from "../../input/lines.js";
import { describeTypeFault, findTypeFault } from "../../model/type-check.js";
import { Checksum, HEADER, type Header, PARTIAL_FORMAT, PARTIAL_VERSION, type PartialLine } from "./partial.js";

export interface PartialFile extends Header {
  readonly file: InputFile;
}

const REDO = { en: "Copy it again, or run its shard again", zh: "请重新复制，或重新运行该分片" };
const LATER = { en: "Upgrade trajkit", zh: "请升级 trajkit" };

function* filledLines(file: InputFile): Generator<string, void> {
  for (const { text } of linesOf(file)) {
    const line = text.trim();
    if (line !== "") yield line;
  }
}

function headerIn(line: string): Header {
  const value = tryJson(line);
  const { format, schemaVersion, ruleVersion } = asObject(value);
  if (format !== PARTIAL_FORMAT) {
    if (line.includes(PARTIAL_FORMAT))
      throw new InputError({
        en: `it is cut off or damaged in its first line. ${REDO.en}`,
        zh: `第一行被截断或已损坏。${REDO.zh}`,
      });
    throw new InputError({
      en: "it is not a partial file, or was reformatted. Give the files that `qc` or `stats` wrote with --partial, as they were written",
      zh: "不是分片结果文件，或已被重新排版。请原样提供 `qc` 或 `stats` 用 --partial 写出的文件",
    });
  }
  if (Number(schemaVersion) > PARTIAL_VERSION)
    throw new InputError({
      en: `it has version ${schemaVersion}, and this trajkit reads up to ${PARTIAL_VERSION}. ${LATER.en}`,
      zh: `其版本为 ${schemaVersion}，而当前的 trajkit 最高只能读取版本 ${PARTIAL_VERSION}。${LATER.zh}`,
    });
  if (Number(ruleVersion) > Number(RULE_VERSION))
    throw new InputError({
      en: `it has rule version ${ruleVersion}, and this trajkit has ${RULE_VERSION}. ${LATER.en}`,
      zh: `其规则版本为 ${ruleVersion}，而当前的 trajkit 是 ${RULE_VERSION}。${LATER.zh}`,
    });
  const fault = findTypeFault(HEADER, value);
  if (fault)
    throw new InputError({
      en: `in its first line, ${describeTypeFault(fault).en}. ${REDO.en}`,
      zh: `第一行中的 ${describeTypeFault(fault).zh}。${REDO.zh}`,
    });
  return value as Header;
}

function verifiedHeader(file: InputFile): Header {
  const checksum = new Checksum();
  let header: Header | undefined;
  let last = "";
  for (const line of filledLines(file)) {
    header ??= headerIn(line);
    if (Checksum.isLine(last))
      throw new InputError({
        en: "it goes on after its end. Give each shard's file by itself, not joined",
        zh: "结束标记之后还有内容。请分别提供各分片的文件，不要拼接",
      });
    checksum.add(last);
    last = line;
  }
  if (!header) throw new InputError({ en: `it is empty. ${REDO.en}`, zh: `文件为空。${REDO.zh}` });
  if (!Checksum.isLine(last))
    throw new InputError({ en: `it is cut off before its end. ${REDO.en}`, zh: `文件在结束前被截断。${REDO.zh}` });
  if (last !== checksum.close())
    throw new InputError({
      en: `it was changed after it was written. ${REDO.en}`,
      zh: `文件写出后被改动过。${REDO.zh}`,
    });
  return header;
}

export function openPartial(file: InputFile): PartialFile {
  try {
    return { ...verifiedHeader(file), file };
  } catch (error) {
    throw cannot({ en: `merge ${file.display}`, zh: `合并 ${file.display}` }, wordedCause(error));
  }
}

/** The checksum has shown that the lines are as trajkit wrote them, so their shape is not checked again. */
export function* bodyOf({ file }: PartialFile): Generator<PartialLine, void> {
  const lines = filledLines(file);
  lines.next();
  for (const line of lines) {
    if (Checksum.isLine(line)) return;
    yield parseValidJson(line) as PartialLine;
  }
  throw new UsageError({
    en: `Cannot merge ${file.display}: it changed while it was read. Merge once its shard has ended.`,
    zh: `无法合并 ${file.display}：读取期间文件发生了变化。请等该分片结束后再合并。`,
  });
}
