import { keyOf } from "./finding-key.js";
import { accept, type Judged } from "./report.js";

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

/** The first ignore that fits a finding accepts it, and is added to `used`. */
export function applyIgnores(report: Judged, ignores: readonly Ignore[], used: Set<Ignore>): Judged {
  const input = report.inspection.input.replaceAll("\\", "/");
  const here = ignores.filter(({ path }) => path?.test(input) ?? true);
  if (here.length === 0) return report;
  return accept(report, (finding) => {
    const key = keyOf(finding);
    const ignore = here.find(
      ({ rule, tool, field }) =>
        rule === key.rule &&
        (tool === undefined || key.tools.includes(tool)) &&
        (field === undefined || key.fields.includes(field)),
    );
    if (ignore) used.add(ignore);
    return ignore?.reason;
  });
}
