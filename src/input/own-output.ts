// Knows trajkit's own outputs by how they start.
import { MIB } from "../base/limits.js";
import { firstBytes, storedChunks, storedPrefix } from "./bytes.js";
import { decoded, PARQUET_MAGIC } from "./decoders/table.js";

/** An output replaces only one of its own kind. A `printout` is what a command printed, saved with `>`. A `copy` has an input's bytes. */
export type OutputKind =
  "copy" | "report" | "export" | "tables" | "partial" | "tools" | "baseline" | "seen" | "printout";

export interface OwnOutput {
  readonly kind: OutputKind;
  readonly start: RegExp;
  /** The first stored bytes, where the content alone could be anybody's. */
  readonly magic?: string;
  /**
   * Given for what is made anew by each run, and which nobody else writes or works in. A copy of it, as
   * from a checkout, may then be replaced too. The others need their stamp.
   */
  readonly end?: RegExp;
}

const JSON_END = /\}\s*$/;

// biome-ignore format: one output a line
const OUTPUTS: readonly OwnOutput[] = [
  { kind: "report", start: /^\{\s*"schema_version": 1,\s*("overall_exit": \d,\s*"reports"|"summary": \{\s*"traces")/, end: JSON_END },
  { kind: "report", start: /^\{\s*"schemaVersion": ?1,\s*("config": \{"schemaVersion"|"trajkitVersion")/, end: JSON_END },
  { kind: "report", start: /^\{\s*"\$schema": "[^"]{1,80}sarif.{1,200}"name": "trajkit"/s, end: JSON_END },
  { kind: "report", start: /^<\?xml [^>]{1,80}>\s*<(testsuites name="trajkit |trajkit:Model )/, end: /<\/(testsuites|trajkit:Model)>\s*$/ },
  { kind: "report", start: /^<!doctype html>.{1,160}content="default-src 'none'; /s, end: /(<footer>trajkit [^<]+<\/footer>|\}\)\(\);\s*<\/script>)\s*<\/body>\s*<\/html>\s*$/ },
  { kind: "report", start: /^(Input,Session,Source,Models,Result|输入,会话,来源,模型,结果),/ },
  { kind: "report", start: /^(File,Delivered as,Session,Source|文件,交付位置,会话,来源)[,\r]/ },
  { kind: "report", start: /^\{"schemaVersion":1,"ruleVersion":/, end: JSON_END },
  { kind: "report", start: /^\w{1,10},sessions,replies,inputTokens,outputTokens,cacheReadTokens,/ },
  { kind: "export", start: /^\{"schemaVersion":\d+,"provenance":|^\{"schema_version":"ATIF-|^\{"trace_id":.{1,2000}"case_result_id":/ },
  { kind: "export", start: /^\{"messages":\[\{"role":[^\n]*"weight":[01]\}|^\{"conversations":\[\{"from":[^\n]*"final_results":/ },
  { kind: "export", start: /^\{"(messages|prompt)":\[\{"role":[^\n]*\}\],"tools":"\[/ },
  { kind: "tables", start: /^\{"session_key":/, magic: PARQUET_MAGIC, end: /hyparquet.{1,240}PAR1$/s },
  { kind: "partial", start: /^\{"format":"trajkit-partial"/, end: JSON_END },
  { kind: "seen", start: /^\{\s*"format": ?"trajkit-(seen|lock)"/ },
  { kind: "tools", start: /^\{\s*"schema_version": 1,\s*"_comment": "A draft by `trajkit init`/ },
  { kind: "baseline", start: /^\{\s*"version": 1,\s*"files": \{\s*(\}|"[^"]+": \{\s*"findings")/ },
  { kind: "printout", start: /^\{"input":".{1,4096}"ruleVersion":|^\{\s*"schemaVersion": 1,\s*"preset":/ },
];

/** A row shows that it is ours only after its prompts. */
const START_BYTES = 16 * MIB;
const OPENING_BYTES = 8192;

function startOf(path: string, size: number): string {
  return new TextDecoder().decode(firstBytes(decoded(storedChunks(path), path), size));
}

/** What the file looks like, which is not to say that trajkit wrote it. A file with no content looks like any. */
export function ownOutputAt(path: string): OwnOutput | "empty" | undefined {
  try {
    const opening = startOf(path, OPENING_BYTES);
    if (opening === "") return "empty";
    const start = /^\{"(messages|prompt|conversations)":\[/.test(opening) ? startOf(path, START_BYTES) : opening;
    const own = OUTPUTS.find((output) => output.start.test(start));
    return own?.magic && String(storedPrefix(path, own.magic.length)) !== own.magic ? undefined : own;
  } catch {
    // What cannot be read cannot be shown to be ours.
    return undefined;
  }
}
