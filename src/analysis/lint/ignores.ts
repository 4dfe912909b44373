import { verbatim, type Wording } from "../../base/languages.js";
import { keyOf } from "./finding-key.js";
import type { Finding } from "./lint.js";
import { accept, type Findings } from "./report.js";

export interface Ignore {
  readonly rule: string;
  readonly reason: string;
  readonly tool?: string;
  readonly field?: string;
  /** Tests the input's path as it was given, with `/`. */
  readonly path?: RegExp;
}

/** Python's `fnmatch`, in which `*` crosses folders too. */
export function globPattern(glob: string): RegExp {
  const source = glob.replace(/\*+|\[(!?)(.[^\]]*)\]|[^\w/]/gsu, (found, negated?: string, set?: string) => {
    if (set !== undefined) return `[${negated ? "^" : ""}${set.replace(/[\\\]^[]/g, "\\$&")}]`;
    if (found.startsWith("*")) return ".*";
    return found === "?" ? "." : found.replace(/[$()+.[\\\]^{|}]/, "\\$&");
  });
  return new RegExp(`^${source}$`, "su");
}

/** The first ignore that fits a finding accepts it. */
export function applyIgnores(
  findings: Finding[],
  input: string,
  ignores: readonly Ignore[],
): Findings & { readonly usedIgnores: number[] } {
  const here = ignores.filter(({ path }) => path?.test(input.replaceAll("\\", "/")) ?? true);
  const used = new Set<number>();
  const reasonFor = (finding: Finding): Wording | undefined => {
    const key = keyOf(finding);
    const ignore = here.find(
      ({ rule, tool, field }) =>
        rule === key.rule &&
        (tool === undefined || key.tools.includes(tool)) &&
        (field === undefined || key.fields.includes(field)),
    );
    if (ignore) used.add(ignores.indexOf(ignore));
    return ignore && verbatim(ignore.reason);
  };
  const all = { findings, ignored: [] };
  return { ...(here.length > 0 ? accept(all, reasonFor) : all), usedIgnores: [...used] };
}
