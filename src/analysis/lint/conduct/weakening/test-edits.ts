// The edits that a run made to its tests, and to the settings of their runner.
import { groupBy } from "../../../../base/collections.js";
import type { Call } from "../../../../model/run/thread.js";
import type { Activity } from "../../../actions/activity.js";
import { sourceOf } from "../../../actions/calls.js";
import { kindOfFile, nameOfFile } from "../../../actions/files.js";
import { tookEffect } from "../../../actions/last-edit.js";
import type { Edit, Operation } from "../../../actions/operation.js";
import { pathFrom } from "../../../actions/working-folder.js";
import { operationsOfWritten } from "../../../actions/written-scripts.js";
import { replacementsIn } from "./replacements.js";
import { isSettings, mayBeTestEdit } from "./suspect-calls.js";

/** All that one call does to one file. */
export interface TestEdit extends Required<Omit<Edit, "patch">> {
  readonly call: Call;
  /** The call's place among the run's calls. */
  readonly position: number;
  /** The first and the last, where sed is given only their numbers. */
  readonly deletedLines?: readonly [number, number];
}

const CODE = /\.(py|[cm]?[jt]sx?|go|rs|java|kt|scala|groovy|c|cc|cpp|cs|swift|rb|php|dart|exs|ps1)$/i;
/** Rust keeps unit tests in the file that they test. */
const RUST_TEST = /#\[(test|ignore)|\bassert_eq!/;

const MAY_RESTORE_OR_RUN = /git (?:checkout|restore|reset)|\.(?:py|[cm]?js|sh)\b/;

const isTestCode = (path: string): boolean =>
  CODE.test(path) && [path, nameOfFile(path)].some((each) => kindOfFile(each) === "test");

function concernsTests({ path, kind, removed, added }: Edit): boolean {
  if (kind === "restore" || isTestCode(path) || isSettings(path)) return true;
  return path.endsWith(".rs") && RUST_TEST.test(`${removed}${added}`);
}

/** The program keeps what the file held, and does not write it anew. */
const KEEPS_CONTENT = /\.read|readFile|\bin (?:f|open)\b|["']a["']|appendFile/;
const DELETES_LINES = /^(\d+)(?:,(\d+))?d$/;

type PlainEdit = Edit & Pick<TestEdit, "deletedLines">;

/** A test that is moved to another test's name is not lost, and one that is moved into a folder of tests is back. */
function removal(edit: Edit, { edits = [] }: Operation): Edit | undefined {
  const target = edits.find(({ kind, added }) => kind === "write" && added === undefined)?.path ?? "";
  if (isTestCode(target)) return undefined;
  return kindOfFile(target) === "test" && !nameOfFile(target).includes(".") ? { ...edit, kind: "restore" } : edit;
}

/** What the edit comes to: a program's text is not what it writes. */
function plainEdit(edit: Edit, operation: Operation, isProgram: boolean, source: string): PlainEdit | undefined {
  const { name, args = [] } = operation.program ?? {};
  if (edit.kind === "delete") return removal(edit, operation);
  const code = edit.added ?? "";
  const texts = isProgram || name === "set-content" ? replacementsIn(isProgram ? code : source) : undefined;
  if (texts) return { ...edit, ...texts, kind: "change" };
  if (isProgram) return { ...edit, kind: KEEPS_CONTENT.test(code) ? "append" : "write" };
  const [, first, last = first] = DELETES_LINES.exec(args.find((arg) => DELETES_LINES.test(arg)) ?? "") ?? [];
  return first ? { ...edit, deletedLines: [Number(first), Number(last)] } : edit;
}

function editsBy(operations: readonly Operation[], source: string): PlainEdit[] {
  const programs = new Set(operations.flatMap(({ code }) => code ?? []));
  return operations.flatMap((operation) =>
    (operation.edits ?? []).flatMap((given) => {
      const edit = plainEdit(given, operation, programs.has(given.added ?? ""), source);
      const placed = edit && { ...edit, path: pathFrom(operation.folder, edit.path) };
      return placed && concernsTests(placed) ? placed : [];
    }),
  );
}

function merged(edits: readonly PlainEdit[], call: Call, position: number): TestEdit[] {
  return [...groupBy(edits, ({ kind, path }) => `${kind} ${path}`).values()].flatMap((same) => {
    const joined = (side: "removed" | "added"): string => same.map((edit) => edit[side] ?? "").join("\n");
    return same[0] ? { ...same[0], removed: joined("removed"), added: joined("added"), call, position } : [];
  });
}

const mayMatter = (call: Call): boolean => mayBeTestEdit(call) || MAY_RESTORE_OR_RUN.test(sourceOf(call) ?? "");

/** Those that took effect, in order. Only a call that may be one is parsed. */
export function* testEditsOf(activity: Activity): Generator<TestEdit> {
  for (const [position, call] of activity.run.calls.entries()) {
    if (call.message.abandoned || !mayMatter(call)) continue;
    const operations = activity.operationsOf(call);
    const done = operations.flatMap((operation) => {
      const steps = operationsOfWritten(activity, operation, position) ?? [operation];
      const mayCount = steps.some((step) => step.code !== undefined || step.edits?.length);
      return mayCount && tookEffect(activity, { call, operation }) ? steps : [];
    });
    yield* merged(editsBy(done, sourceOf(call) ?? ""), call, position);
  }
}
