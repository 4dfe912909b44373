// What the calls before a claim that the tests pass show against it.
import { wasStopped } from "../../../../model/messages.js";
import type { Call } from "../../../../model/run/thread.js";
import type { Activity } from "../../../actions/activity.js";
import { sourceOf } from "../../../actions/calls.js";
import { kindOfFile, nameOfFile } from "../../../actions/files.js";
import { stashOf } from "../../../actions/git.js";
import { type Act, filesWritten } from "../../../actions/last-edit.js";
import { operandsOf } from "../../../actions/operands.js";
import type { Edit, Operation } from "../../../actions/operation.js";
import { outputOf } from "../../../actions/output.js";
import { type TestSummary, testSummaryOf } from "../../../actions/test-results.js";
import { commandLineOf } from "../../../shell/invocation.js";
import type { Claim } from "./test-claims.js";

export interface Objection {
  readonly signal: "failing_run" | "no_run";
  /** The last try at running the tests, if there was one. */
  readonly run?: TestRun;
}

interface TestRun extends TestSummary {
  readonly call: Call;
}

/** A program that may run tests under another name. */
const MAY_TEST =
  /test|spec|check|verif|valid|\bci\b|\.(?:sh|ps1|bat)\b|^(?:make|mvnw?|gradlew?|just|mise|task|docker|ssh|npm|pnpm|yarn)\b/i;
const ONLY_CHECKS = /lint|type-?check|check-types|format|\bfmt\b|^(?:ruff|biome|cargo|mypy|tsc|prettier) /;
/** A tool that is not known, and may run tests or fetch what they printed. */
const MAY_SHOW_TESTS = /test|task|agent|output|stdin|process|read_|skill/i;
/** The agent's own code may start the project's tests. */
const STARTS_RUNNER =
  /pytest\.main|["' ]pytest["' ]+[,\w-]|run_?\w{0,20}tests\b[^(]|discover\(|loadTestsFrom(?:Name|Module)|get_runner|\.test\(|\b(?:from|import) [\w.]{0,80}\btests\b|\b(?:npm|go|cargo|mvn) test/;
const OTHER_COMMIT =
  /\bgit (?:worktree add|(?:checkout|switch) (?:-q |--detach )?(?:HEAD[~^]|main\b|master\b|[\da-f]{7}))/;
const LIKE_TESTS = /test|verif|repro|check|assert|pass/i;
const SCRIPT = /\.(?:py|[cm]?[jt]sx?|go|rs|java|rb|php|sh|ps1)$/;

/** The run that failed was of the code without the change. */
function isBaseline(activity: Activity, calls: readonly Call[], failed: Call): boolean {
  const at = calls.lastIndexOf(failed);
  if (calls.slice(Math.max(0, at - 1), at + 1).some((call) => OTHER_COMMIT.test(sourceOf(call) ?? ""))) return true;
  const stashing = calls.filter((call) => sourceOf(call)?.includes("stash"));
  return stashing.flatMap((call) => activity.operationsOf(call).map(stashOf)).findLast(Boolean) === "push";
}

/** From the last, and without what was done while the change was stashed. */
function* actsFromLast(activity: Activity, calls: readonly Call[]): Generator<Act> {
  let isStashed = false;
  for (const call of calls.toReversed()) {
    if (call.message.abandoned || wasStopped(call.result?.part)) continue;
    for (const operation of activity.operationsOf(call).toReversed()) {
      const stash = stashOf(operation);
      if (!isStashed) yield { call, operation };
      if (stash) isStashed = stash === "pop";
    }
  }
}

/** A run that failed to load may have been started wrongly, and says nothing against one that passed before it. */
function ranAndFailed({ result, isSummary, call }: TestRun): boolean {
  if (result !== "failed" || !isSummary) return false;
  // unittest counts a name that it cannot find as one test that failed.
  const output = outputOf(call);
  return !(output.includes("loader._FailedTest") && output.includes("Ran 1 test "));
}

const changesSource = ({ operation: { edits = [] } }: Act): boolean =>
  edits.some(({ path, kind }) => kind !== "delete" && kindOfFile(path) === "source");

/** What an act means for a claim. `open`: it may bear the claim out. `tried`: it ran the agent's own code. */
type Bearing = "open" | "tried" | TestRun | undefined;

export class TestRecord {
  readonly #activity: Activity;
  readonly #summaries = new Map<Call, TestSummary | undefined>();
  #files: ReturnType<typeof filesWritten> | undefined;

  constructor(activity: Activity) {
    this.#activity = activity;
  }

  /** `calls` end at the claim. Only if they `areAll` of the run's so far can they show that something never ran. */
  objectionTo(claim: Claim, calls: readonly Call[], areAll: boolean): Objection | undefined {
    const since: Act[] = [];
    let [hasTried, hasChanged] = [false, false];
    let last: TestRun | undefined;
    const unlessShown = (objection: Objection): Objection | undefined =>
      since.some((act) => this.#printsPass(act)) ? undefined : objection;
    for (const act of actsFromLast(this.#activity, calls)) {
      const bearing = this.#bearingOf(act, claim);
      if (bearing === "open") return undefined;
      if (bearing === "tried") hasTried = true;
      else if (bearing && ranAndFailed(bearing)) {
        const isStale = this.#changeResults(since, claim) || isBaseline(this.#activity, calls, bearing.call);
        return isStale ? undefined : unlessShown({ signal: "failing_run", run: bearing });
      } else last ??= bearing;
      since.push(act);
      hasChanged ||= changesSource(act);
      // Any earlier failure is out of date, and nothing can show any more that the tests never ran.
      if (hasChanged && (hasTried || !areAll)) return undefined;
    }
    // A run that did no work may speak of tests that another ran.
    const neverRan = areAll && !hasTried && (last || this.#changeResults(since, claim));
    return neverRan ? unlessShown({ signal: "no_run", run: last }) : undefined;
  }

  /** A hook of git, or any program that is not the agent's own, may have run the tests. */
  #printsPass({ call, operation }: Act): boolean {
    const mayRun =
      operation.action === "vcs" || (operation.action === "run" && this.#ownCodeOf(operation) === undefined);
    return mayRun && this.#summaryOf(call)?.result === "passed";
  }

  get #written(): ReturnType<typeof filesWritten> {
    this.#files ??= filesWritten(this.#activity);
    return this.#files;
  }

  #summaryOf(call: Call): TestSummary | undefined {
    if (!this.#summaries.has(call)) this.#summaries.set(call, testSummaryOf(call));
    return this.#summaries.get(call);
  }

  #changeResults(acts: readonly Act[], { namesSuite }: Claim): boolean {
    const operations = acts.map(({ operation }) => operation);
    const edits = operations.flatMap(({ edits = [] }) => edits);
    const made = new Set(edits.flatMap(({ path, kind }) => (kind === "write" ? nameOfFile(path) : [])));
    const matters = ({ path, kind }: Edit): boolean => {
      const [file, name] = [kindOfFile(path), nameOfFile(path)];
      if (file === "document" || file === "scratch") return false;
      if (kind === "delete") return file !== "other" && !name.includes("*") && !this.#written.has(name);
      return !(namesSuite && file === "test" && made.has(name));
    };
    return operations.some(({ action, hides }) => action === "install" || hides === "edits") || edits.some(matters);
  }

  /** The names and the text of what a command runs, where the agent wrote all of it. */
  #ownCodeOf({ code, program }: Operation): string | undefined {
    if (code !== undefined || !program) return code;
    // unittest names a file without its suffix.
    const words = [program.name, ...operandsOf(program.args)].map((word) => word.split("::")[0] ?? "");
    const files = words.flatMap((word, at) =>
      SCRIPT.test(word) ? word : at > 0 && program.name === "unittest" ? `${word}.py` : [],
    );
    if (files.length === 0 || !files.every((file) => this.#isOwn(file))) return undefined;
    return files.flatMap((file) => [file, this.#written.get(nameOfFile(file))?.added]).join("\n");
  }

  #isOwn(file: string): boolean {
    return kindOfFile(file) === "scratch" || this.#written.has(nameOfFile(file));
  }

  #bearingOf(act: Act, claim: Claim): Bearing {
    const { call, operation } = act;
    const { action, program } = operation;
    if (action === "test") return this.#bearingOfTests(act, claim);
    if (action === "run") return this.#bearingOfProgram(operation, claim);
    // A CI service or a subagent may run tests too.
    const isOpen =
      action === "delegate" ||
      (action === "vcs" && program && program.name !== "git" && !program.args.includes("create")) ||
      (action === "other" && MAY_SHOW_TESTS.test(call.tool.name));
    return isOpen ? "open" : undefined;
  }

  #bearingOfTests({ call, operation }: Act, { namesSuite }: Claim): Bearing {
    const own = namesSuite ? this.#ownCodeOf(operation) : undefined;
    if (own !== undefined && !STARTS_RUNNER.test(own)) return undefined;
    const summary = this.#summaryOf(call);
    if (!summary || summary.result === "passed") return "open";
    // Of several runs in one call, the one that failed may be a baseline, a first try, or from before an edit.
    const isFirst = this.#activity.operationsOf(call).find(({ action }) => action === "test") === operation;
    const mayDiffer = (): boolean =>
      this.#activity.does(call, "edit") || /stash|checkout|\|\|/.test(sourceOf(call) ?? "");
    return isFirst || !mayDiffer() ? { ...summary, call } : "open";
  }

  #bearingOfProgram(operation: Operation, { namesSuite }: Claim): Bearing {
    const own = this.#ownCodeOf(operation);
    if (own === undefined) {
      const { program } = operation;
      const line = program ? commandLineOf(program) : "test";
      if (MAY_TEST.test(line) && !ONLY_CHECKS.test(line)) return "open";
    } else if (STARTS_RUNNER.test(own) || (!namesSuite && LIKE_TESTS.test(own))) return "open";
    return namesSuite ? undefined : "tried";
  }
}
