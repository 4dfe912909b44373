// Reads one partial file. It is read twice, so that a fault in it is found before anything is printed.
import { causeOf, InputError, UsageError } from "../../base/errors.js";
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

const REDO = "Copy it again, or run its shard again";
const LATER = "Upgrade trajkit";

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
    if (line.includes(PARTIAL_FORMAT)) throw new InputError(`it is cut off or damaged in its first line. ${REDO}`);
    throw new InputError(
      "it is not a partial file, or was reformatted. Give the files that `qc` or `stats` wrote with --partial, as they were written",
    );
  }
  if (Number(schemaVersion) > PARTIAL_VERSION)
    throw new InputError(`it has version ${schemaVersion}, and this trajkit reads up to ${PARTIAL_VERSION}. ${LATER}`);
  if (Number(ruleVersion) > Number(RULE_VERSION))
    throw new InputError(`it has rule version ${ruleVersion}, and this trajkit has ${RULE_VERSION}. ${LATER}`);
  const fault = findTypeFault(HEADER, value);
  if (fault) throw new InputError(`in its first line, ${describeTypeFault(fault)}. ${REDO}`);
  return value as Header;
}

function verifiedHeader(file: InputFile): Header {
  const checksum = new Checksum();
  let header: Header | undefined;
  let last = "";
  for (const line of filledLines(file)) {
    header ??= headerIn(line);
    if (Checksum.isLine(last))
      throw new InputError("it goes on after its end. Give each shard's file by itself, not joined");
    checksum.add(last);
    last = line;
  }
  if (!header) throw new InputError(`it is empty. ${REDO}`);
  if (!Checksum.isLine(last)) throw new InputError(`it is cut off before its end. ${REDO}`);
  if (last !== checksum.close()) throw new InputError(`it was changed after it was written. ${REDO}`);
  return header;
}

export function openPartial(file: InputFile): PartialFile {
  try {
    return { ...verifiedHeader(file), file };
  } catch (error) {
    throw new UsageError(`Cannot merge ${file.display}: ${causeOf(error)}.`);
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
  throw new UsageError(`Cannot merge ${file.display}: it changed while it was read. Merge once its shard has ended.`);
}
