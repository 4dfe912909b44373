// The tests that a run ran after its last edit.
import { groupBy } from "../../../base/collections.js";
import type { Call } from "../../../model/run/thread.js";
import type { TestResult } from "../../../model/values.js";
import type { Activity } from "../../actions/activity.js";
import { stashOf } from "../../actions/git.js";
import { type Act, actsAfter, type SourceEdit } from "../../actions/last-edit.js";
import { hidesCommands, type Operation } from "../../actions/operation.js";
import { testResultOf } from "../../actions/test-results.js";
import { hasRun } from "../../shell/calls.js";
import { commandLineOf } from "../../shell/invocation.js";
import { isOpaque } from "./judge-calls.js";

export interface TestRun {
  readonly call: Call;
  readonly command: string;
  readonly result?: TestResult;
}

export interface SinceEdit {
  readonly runs: readonly TestRun[];
  /** A call after the last of them may have edited a file that it does not name. */
  readonly mayEdit: boolean;
  /** A call after the last of them may have run tests. */
  readonly mayTest: boolean;
}

/** A project's own script or target, or a build that runs the tests on its way. */
const MAY_TEST = [
  /(?:^|[ /_])(?:ci|check|verify|validate|tests?)[\w-]{0,40}\.(?:sh|ps1|bat|py|[cm]?[jt]s)\b/,
  /^(?:make|just|task|npm|pnpm|yarn|bun) (?:run )?(?:ci|check|verify|validate|all)\b/,
  /^(?:mvnw?|gradlew?)\b.{0,200} (?:install|package|build)\b/,
  /^\S+ (?:run )?tests?\b/,
  /^(?:make|rscript|julia) .{0,200}\btest(?:s|suite|that)?\b/,
];
const SKIPS_TESTS = /-DskipTests|-Dmaven\.test\.skip|-x test/;

const textOf = ({ program }: Operation): string => (program ? commandLineOf(program) : "");

function actsSince(activity: Activity, edit: SourceEdit | undefined): Iterable<Act> {
  if (edit) return actsAfter(activity, edit);
  const calls = activity.run.calls.filter(({ message }) => !message.abandoned);
  return calls.flatMap((call) => activity.operationsOf(call).map((operation) => ({ call, operation })));
}

function mayRunTests(operation: Operation): boolean {
  const { action, code } = operation;
  if (hidesCommands(operation)) return true;
  if (action !== "run") return false;
  if (code !== undefined) return /pytest|unittest/.test(code);
  const command = textOf(operation);
  return MAY_TEST.some((pattern) => pattern.test(command)) && !SKIPS_TESTS.test(command);
}

/** A runner that is not installed or found no test has run none. Any program that prints a summary has. */
function testsIn(call: Call, operations: readonly Operation[]): { result?: TestResult; by?: Operation } {
  const runner = operations.findLast(({ action }) => action === "test");
  const by = runner ?? operations.findLast(({ action }) => action === "run");
  const result = by && testResultOf(call);
  if (result === undefined) return { by: runner };
  return result === "empty" ? {} : { result, by };
}

export function sinceEdit(activity: Activity, edit: SourceEdit | undefined): SinceEdit {
  const runs: TestRun[] = [];
  let [mayEdit, mayTest, stashed] = [false, false, false];
  for (const [call, acts] of groupBy(actsSince(activity, edit), (act) => act.call)) {
    if (!hasRun(call, activity.run.model.capabilities)) continue;
    if (isOpaque(call, activity)) [mayEdit, mayTest] = [true, true];
    const operations = acts.flatMap(({ operation }) => {
      const stash = stashOf(operation);
      if (stash) stashed = stash === "push";
      return stashed ? [] : operation;
    });
    const { result, by } = testsIn(call, operations);
    if (by) {
      runs.push({ call, command: textOf(by), result });
      [mayEdit, mayTest] = [false, false];
    }
    const later = operations.slice(by ? operations.indexOf(by) + 1 : 0);
    mayEdit ||= later.some(({ hides }) => hides === "edits" || hides === "commands");
    mayTest ||= later.some(mayRunTests);
  }
  return { runs, mayEdit, mayTest };
}
