// What a folder holds beside its logs.

import { groupBy } from "../base/collections.js";
import { sentence } from "../base/words.js";
import { prefixOf } from "../input/bytes.js";
import type { InputFile } from "../input/file.js";
import type { Head } from "../input/head.js";
import { ownOutputAt } from "../input/own-output.js";
import type { Found } from "../input/paths.js";
import { type SkipReason, wordedReason } from "../input/skips.js";
import { isStamped } from "../input/stamp.js";
import type { Detection } from "./detector.js";
import { isPaperwork } from "./paperwork.js";
import { type Refusal, refusalOf } from "./refusal.js";

interface Kind {
  readonly reason: SkipReason;
  readonly name: RegExp;
  /** Tests the first bytes, as Latin-1. A zip that comes this far is a document. */
  readonly magic?: RegExp;
}

// biome-ignore format: one kind a line
const KINDS: readonly Kind[] = [
  { reason: "workbook", name: /\.(xl[st][xmb]?|ods|et|numbers|[ct]sv)$/i },
  { reason: "document", name: /\.(pdf|docx?|pptx?|od[tp]|wps|dps|rtf|pages|epub|md|markdown|rst|txt|html?|tex|md5|sha\d+)$|^(readme|licen[cs]e|notice|changelog|(md5|sha\d+)sums)$/i, magic: /^(%PDF-|PK[^ -~]{2}|ÐÏ.à¡±|\{\\rtf)/ },
  { reason: "picture", name: /\.(png|jpe?g|gif|webp|bmp|tiff?|ico|svg|heic|avif)$/i, magic: /^(.PNG\r\n|ÿØÿ|GIF8[79]a|RIFF....WEBP)/s },
  { reason: "recording", name: /\.(mp[34]|mov|webm|mkv|avi|wav|m4a)$/i },
  { reason: "script", name: /\.(py|sh|bat|cmd|ps1|[mc]?js|ts)$/i },
];

const START_BYTES = 64 * 1024;

/** JSON from the start, messages in the cells of a table, and a talk in turns. A README may quote JSON further down. */
function couldBeLog(text: string): boolean {
  if (/^\s*(\[\s*)*\{\s*"|^"?[^\n]{0,4096}\n[^\n]*(""|')(role|from)(""|') ?:/.test(text)) return true;
  const speaks = (names: string): boolean =>
    new RegExp(`^[#>*\\[ ]{0,6}(${names})[*\\] ]{0,3}([:：]|$)`, "im").test(text);
  return speaks("user|human|用户") && speaks("assistant|助手");
}

function kindOf(file: InputFile, container: Head["container"] | undefined): SkipReason | undefined {
  const holdsRecords = container === "lines" || container === "document" || container === "sqlite";
  const paperwork = (): SkipReason | undefined => (isPaperwork(file, container) ? "paperwork" : undefined);
  if (holdsRecords && !/\.md$/i.test(file.baseName)) return paperwork();
  const start = prefixOf(file, START_BYTES);
  if (couldBeLog(new TextDecoder().decode(start))) return undefined;
  const magic = start.toString("latin1", 0, 16);
  const kind = KINDS.find(({ name }) => name.test(file.baseName)) ?? KINDS.find((each) => each.magic?.test(magic));
  return kind?.reason ?? paperwork();
}

/** Whether no source knows the file for its own. */
const isUnknown = ({ reason: { code } }: Refusal): boolean => code === "unrecognised" || code === "unreadable";

/** What the file is, if it is surely no log. */
export function otherThanLog(file: InputFile, detection: Detection): SkipReason | undefined {
  if (detection.chosen && detection.chosen.score > 0) return undefined;
  const own = ownOutputAt(file.path);
  const needsStamp = own === "empty" || own?.kind === "export";
  if (own && (!needsStamp || isStamped(file.path))) return "output";
  if (detection.chosen) return kindOf(file, detection.head.container);
  return isUnknown(detection.refusal) ? kindOf(file, detection.refusal.shape?.container) : undefined;
}

/** The refusal, which says what the file is where that is known. It shows if the file was named. */
export function explained(refusal: Refusal, is: SkipReason | undefined, ...details: readonly string[]): Refusal {
  if (is === undefined || !isUnknown(refusal)) return refusal;
  const { en, zh } = wordedReason(is, ...details);
  const nextStep = { en: "Name the logs, or the folder that holds them.", zh: "请指定日志文件，或存放日志的文件夹。" };
  return { ...refusal, ...refusalOf(refusal.reason.code, { en: sentence(en), zh: `它${zh}。` }, nextStep) };
}

/**
 * The keys of the logs that trajkit wrote among others, and which would count those twice. A PATH that has nothing
 * else is meant to be read, and a copy is somebody's dataset.
 */
export function earlierExports(found: readonly Found[], isLog: (key: string) => boolean): Set<string> {
  const logs = found.flatMap((entry) => (entry.kind === "file" && isLog(entry.file.key) ? entry : []));
  const keys = [...groupBy(logs, ({ path }) => path).values()].flatMap((ofPath) => {
    const own = ofPath.filter(({ file: { path } }) => isStamped(path) && typeof ownOutputAt(path) === "object");
    return own.length < ofPath.length ? own.map(({ file }) => file.key) : [];
  });
  return new Set(keys);
}
