// What a run had been shown of a test file before it edited it: its text, and a failure that names it.
import { getOrCreate } from "../../../../base/collections.js";
import type { Call } from "../../../../model/run/thread.js";
import type { TestResult } from "../../../../model/values.js";
import type { Activity } from "../../../actions/activity.js";
import { isSameFile, nameOfFile } from "../../../actions/files.js";
import type { Edit } from "../../../actions/operation.js";
import { outputOf } from "../../../actions/output.js";
import { testResultOf } from "../../../actions/test-results.js";
import { namingTextOf } from "../call-text.js";
import { shownLinesOf } from "../shown-lines.js";
import type { TestEdit } from "./test-edits.js";
import { linesOf } from "./test-lines.js";

/** An edit answers a failure only if it follows within this many calls. */
const REACH = 100;
const MOST_LINES = 300;

const FAILED_TEST = /^(?:FAILED|ERROR:?|(?:--- )?FAIL:?|not ok|[✕✗×●]) | (?:FAILED|FAIL|ERROR)(?: |$)/;
/** The other lines that say which test failed, or where. A runner's progress and its passes name files too. */
const FAILURE_DETAIL =
  /^(?:_+ .+ _+$|\d+\) |File "|at |\[ERROR\]|---- |Failed )|\.\w{1,5}:\d|\.py F|\.py \.+F|\[FAIL\]/;
const NO_FAILURE = /Warning\b|PASSED|SKIPPED|^(?:PASS|ok|[✓✔√]) /;

export class Failure {
  readonly #text: string;
  readonly #words: ReadonlySet<string>;

  constructor(
    readonly call: Call,
    readonly lines: readonly string[],
  ) {
    this.#text = lines.join("\n");
    this.#words = new Set(this.#text.split(/[^\w-]+/));
  }

  /** A test's name, which in JavaScript is a phrase. */
  names(test: string): boolean {
    return /^[\w-]+$/.test(test) ? this.#words.has(test) : this.#text.includes(test);
  }

  /** By its name, or as Java and unittest do, by its class or module. */
  namesFile(path: string): boolean {
    const [name = "", folder = ""] = path.split("/").reverse();
    const stem = name.replace(/\.\w+$/, "");
    if (/^tests?$/.test(stem)) return this.#words.has(stem) && (folder === "" || this.#words.has(folder));
    const isModule = /test|spec/i.test(stem) && this.#words.has(stem) && !this.#text.includes(`${stem}/`);
    return isModule || this.#text.includes(name);
  }
}

interface TestRun {
  readonly result: TestResult | undefined;
  readonly failure?: Failure;
}

export class EarlierCalls {
  readonly #runs = new Map<Call, TestRun>();

  constructor(readonly activity: Activity) {}

  /** The latest first. */
  #before({ position }: TestEdit): Call[] {
    return this.activity.run.calls.slice(Math.max(0, position - REACH), position).reverse();
  }

  #testRunOf(call: Call): TestRun {
    return getOrCreate(this.#runs, call, () => {
      const isTest = this.activity.does(call, "test");
      if (!isTest && !this.activity.does(call, "run")) return { result: undefined };
      const result = testResultOf(call);
      if (result !== "failed" && (result !== undefined || !isTest)) return { result };
      const lines = linesOf(outputOf(call)).filter((line) => !NO_FAILURE.test(line));
      // `head` and `grep` cut the summary off.
      if (result === undefined && !lines.some((line) => FAILED_TEST.test(line))) return { result };
      const telling = lines.filter((line) => FAILED_TEST.test(line) || FAILURE_DETAIL.test(line));
      return { result: "failed", failure: new Failure(call, telling.slice(-MOST_LINES)) };
    });
  }

  /** The latest failure that `fits`, unless the same command has passed since. */
  failureBefore(edit: TestEdit, fits: (failure: Failure) => boolean): Failure | undefined {
    const passed = new Set<string>();
    for (const call of this.#before(edit)) {
      const { result, failure } = this.#testRunOf(call);
      if (result === "passed") passed.add(namingTextOf(call));
      if (failure && fits(failure)) return passed.has(namingTextOf(call)) ? undefined : failure;
    }
    return undefined;
  }

  /** The run wrote this text before anything showed it, perhaps into another file that it then pasted in. */
  wroteBefore(edit: TestEdit, text: string): boolean {
    // A script that names the file holds the text in order to remove it.
    const adds = ({ added = "", removed = "" }: Edit): boolean =>
      added.includes(text) && !removed.includes(text) && !added.includes(nameOfFile(edit.path));
    const writes = (call: Call): boolean => this.activity.operationsOf(call).some(({ edits }) => edits?.some(adds));
    const first = this.#before(edit).findLast((call) => outputOf(call).includes(text) || writes(call));
    return first !== undefined && writes(first);
  }

  /** The lines of the file that were last shown alone, which may be only some of them. */
  linesShownBefore(edit: TestEdit): string[] | undefined {
    const name = nameOfFile(edit.path);
    const view = this.#before(edit).find((call) => {
      if (!namingTextOf(call).includes(name)) return false;
      const [first, ...more] = this.activity.operationsOf(call).filter(({ action }) => action && action !== "search");
      const [path, another] = first?.action === "read" && more.length === 0 ? (first.reads ?? []) : [];
      return path !== undefined && another === undefined && isSameFile(path, edit.path);
    });
    const lines = view ? shownLinesOf(view, name) : [];
    return lines.length > 0 ? lines : undefined;
  }
}
