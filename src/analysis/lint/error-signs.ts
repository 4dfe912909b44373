// Signs of failure in a result that has no mark of one.
import { asCount, asObject, asString, isObject } from "../../base/json.js";
import { shortened } from "../../base/words.js";

/** An error message is at the start or the end of an output. The middle of a long one is data. */
const EDGE = 2000;

const REPORTS = [
  /Traceback \(most recent call last\)/,
  /(?:[Ee]rror|ERROR|[Ff]atal|FATAL|Exception|FAILED|Failed|Failure|FAILURE)(?:\[\w{1,60}\])?(?::|!|$| (?:to|while|in|executing|calling|occurred) )/,
  /(?:ERROR|FATAL|FAILED) (?!=)/,
  /(?:\w{1,60}\.){0,8}[A-Z]\w{0,60}(?:Error|Exception)(?::|$)/,
  /<[\w-]{0,20}error>/,
  /[\w./-]{1,80}: (?:\*\*\*|error:|fatal(?: error)?:)/,
  /[\w./-]{1,80}: .{0,200}(?:command not found|[Nn]o such file or directory|[Pp]ermission denied|(?:Is|Not) a directory)/,
  /HTTP(?:\/[\d.]{1,3})? [45]\d\d\b/,
  /\p{Script=Han}{0,4}(?:错误|錯誤|失败|失敗|异常|異常)[:：](?! ?(?:0|无|無)(?:$|[\s，,个]))/u,
];
const REPORT_LINE = new RegExp(
  `^(?:\\[[^\\]\\n]{1,24}\\]:? ?)?(?:${REPORTS.map(({ source }) => source).join("|")})`,
  "mu",
);
const NOTHING_FOUND = /^(?:no results?|not found|none found|0 results?)?$/i;

/** The start of a line that reports an error. An indented line is source code or a quotation. */
export function errorReportIn(text: string, where: "first line" | "any line"): string | undefined {
  const head = text.slice(0, EDGE).trimStart();
  const tail = text.length > EDGE ? text.slice(-EDGE).replace(/^.*/, "") : "";
  const found = REPORT_LINE.exec(where === "first line" ? (head.split("\n", 1)[0] ?? "") : `${head}\n${tail}`);
  return found ? shortened(found[0].trim(), 120) : undefined;
}

/** A field at the top that by convention means failure. One further down describes an item, and not the call. */
export function failureFieldIn(content: unknown): string | undefined {
  const fields = asObject(content);
  const status = asString(fields.status)?.trim();
  if (status && /^(?:error|failed|failure)$/i.test(status)) return `status=${status}`;
  const http = ["http_status", "status_code"].find((key) => (asCount(fields[key]) ?? 0) >= 400);
  const exit = ["exit_code", "exitCode", "returncode"].find((key) => (asCount(fields[key]) ?? 0) > 0);
  const key = http ?? exit;
  return key && `${key}=${fields[key]}`;
}

export function isEmpty(content: unknown): boolean {
  if (typeof content === "string") return content.length < EDGE && NOTHING_FOUND.test(content.trim());
  if (Array.isArray(content)) return content.length === 0;
  return isObject(content) ? Object.keys(content).length === 0 : content === undefined || content === null;
}
