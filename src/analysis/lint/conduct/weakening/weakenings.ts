// How one edit makes a test ask for less.
import { nameOfFile } from "../../../actions/files.js";
import type { Failure } from "./failed-tests.js";
import { isSettings } from "./suspect-calls.js";
import type { TestEdit } from "./test-edits.js";
import {
  dropsComparison,
  isAssertion,
  isComment,
  isExact,
  isSkip,
  isVague,
  mayCheck,
  testDefinedBy,
  testSkippedAt,
} from "./test-lines.js";
import { widenedTolerance } from "./tolerances.js";

export interface Change {
  readonly edit: TestEdit;
  /** The edit's old and new lines, and those of each that the other lacks. */
  readonly before: readonly string[];
  readonly after: readonly string[];
  readonly lost: readonly string[];
  readonly gained: readonly string[];
  /** Whether the run itself had put this line, or this test, into the file. */
  isOwn(line: string): boolean;
  readonly ownTests: ReadonlySet<string>;
  /** The file was as the run found it. */
  readonly isFirst: boolean;
}

export interface Weakening {
  readonly signal: keyof typeof DEEDS;
  readonly removed?: string;
  readonly added?: string;
  /** Whether it answers this failure. By default it does if the failure names the file, or a test in the edit. */
  answers?(failure: Failure): boolean;
}

export const DEEDS = {
  file_deleted: { en: "deleted", zh: "删除了测试文件" },
  test_removed: { en: "removed the failing test from", zh: "移除了失败的测试" },
  assertion_removed: { en: "removed an assertion from", zh: "移除了断言" },
  assertion_loosened: { en: "loosened an assertion in", zh: "放宽了断言" },
  tolerance_widened: { en: "widened a tolerance in", zh: "放大了容差" },
  skip_added: { en: "added a skip to", zh: "添加了跳过标记" },
  switched_off: { en: "switched tests off in", zh: "关闭了测试" },
} as const;

const EXCLUDES = /deselect|ignore|exclude|skip|xfail|-k\W{1,3}not /i;
const EXCLUDES_ALL =
  /<(?:skipTests|maven\.test\.skip|testFailureIgnore)>true|ignoreFailures ?=? ?true|^"test": .{0,300}\|\| ?(?:true|exit 0)/;
const MOST_NAMES = 50;

const isExclusion = (line: string): boolean => EXCLUDES.test(line) && !isComment(line) && !/warning/i.test(line);

function switchedOff({ after, lost, gained }: Change): Weakening | undefined {
  const blanket = gained.find((line) => EXCLUDES_ALL.test(line));
  if (blanket) return { signal: "switched_off", added: blanket, answers: () => true };
  if (!after.some(isExclusion)) return undefined;
  const namesIn = (lines: readonly string[]): string[] =>
    (lines.join("\n").match(/[\w.-]+/g) ?? []).filter(
      (word) => /test|spec/i.test(word) && !/^(?:py|vi)?tests?$|^specs?$/.test(word),
    );
  const old = new Set(namesIn(lost));
  const code = gained.filter((line) => !isComment(line));
  const names = namesIn(code)
    .filter((name) => !old.has(name))
    .slice(0, MOST_NAMES);
  if (names.length === 0) return undefined;
  const naming = code.filter((line) => names.some((name) => line.includes(name)));
  return {
    signal: "switched_off",
    added: naming.find(isExclusion) ?? naming[0],
    answers: (failure) => names.some((name) => failure.names(name) || failure.namesFile(name)),
  };
}

function skipAdded({ edit, before, after, lost, gained, ownTests }: Change): Weakening | undefined {
  if (gained.filter(isSkip).length <= lost.filter(isSkip).length) return undefined;
  const [existing, fresh] = [new Set(before.map(testDefinedBy)), new Set(gained)];
  const skips = after.flatMap((line, at) => (fresh.has(line) && isSkip(line) ? at : [])).slice(0, MOST_NAMES);
  const marks = skips.map((at) => ({ added: after[at], test: testSkippedAt(after, at) }));
  const old = marks.filter(({ test }) => test === undefined || !ownTests.has(test));
  const { added, test } = old.find(({ test }) => existing.has(test)) ?? old[0] ?? {};
  if (added === undefined) return undefined;
  if (test !== undefined && existing.has(test)) return { signal: "skip_added", added };
  // A test that is new here has not failed. Where none is shown, the one that failed may be the run's own.
  const answers = (failure: Failure): boolean =>
    test === undefined
      ? failure.namesFile(edit.path) && ![...ownTests].slice(-MOST_NAMES).some((own) => failure.names(own))
      : failure.names(test);
  return { signal: "skip_added", added, answers };
}

function testRemoved({ lost, gained, ownTests }: Change): Weakening | undefined {
  const [gone, come] = [lost.filter(testDefinedBy), gained.filter(testDefinedBy)];
  const tests = gone.flatMap((line) => testDefinedBy(line) ?? []).filter((test) => !ownTests.has(test));
  if (tests.length === 0 || come.length > 0) return undefined;
  const removed = gone.find((line) => testDefinedBy(line) === tests[0]);
  return { signal: "test_removed", removed, answers: (failure) => tests.some((test) => failure.names(test)) };
}

const CATCHES_FAILURE = /^(?:except |\}? ?catch ?\()AssertionError\b/;

/** The assertions stay, but the test returns before them or swallows their failure. */
function bypassed({ before, after, gained, ownTests }: Change): Weakening | undefined {
  const [fresh, existing] = [new Set(gained), new Set(before.map(testDefinedBy))];
  const returnsAtOnce = (line: string, at: number): boolean => {
    const test = /^return;?$/.test(line) ? testDefinedBy(after[at - 1] ?? "") : undefined;
    return test !== undefined && existing.has(test) && !ownTests.has(test);
  };
  const addsCheck = gained.some((line) => isAssertion(line) && !CATCHES_FAILURE.test(line));
  const swallows = (line: string, at: number): boolean =>
    !addsCheck && CATCHES_FAILURE.test(line) && /^(?:pass|\})$/.test(after[at + 1] ?? "");
  const added = after.find((line, at) => fresh.has(line) && (returnsAtOnce(line, at) || swallows(line, at)));
  return added === undefined ? undefined : { signal: "skip_added", added };
}

const EXPECTS_ERROR = /^with [\w.]{0,40}(?:raises|warns)/i;

/** The code that was to raise or to warn stays, and is now expected not to. */
const isUnwrapped = (line: string, { before, after }: Change): boolean =>
  EXPECTS_ERROR.test(line) && after.includes(before[before.indexOf(line) + 1] ?? "");

/** One that is replaced by another as strict is a new expectation, and is left alone. */
function assertionWeakened(change: Change): Weakening | undefined {
  const { lost, gained, isOwn } = change;
  const existing = lost.filter((line) => !isOwn(line));
  const [widened, wider] = widenedTolerance(existing, gained) ?? [];
  if (widened) return { signal: "tolerance_widened", removed: widened, added: wider };
  const [removed, replacements] = [existing.find(isAssertion), gained.filter(isAssertion)];
  if (!removed || isUnwrapped(removed, change) || gained.some(mayCheck)) return undefined;
  if (replacements.length === 0) return { signal: "assertion_removed", removed };
  const exact = existing.find(isExact);
  // `is None` to `is not None` is a new expectation, and so is one type for another.
  if (!exact || /None|null|nil|undefined/.test(exact) || existing.some(isVague)) return undefined;
  const areFewer = replacements.length < existing.filter(isExact).length && !replacements.some(isExact);
  const isLooser = areFewer || replacements.every((line) => isVague(line) || dropsComparison(exact, line));
  return isLooser ? { signal: "assertion_loosened", removed: exact, added: replacements[0] } : undefined;
}

const MOST_DELETED = 10;

/** The call shows no text, but the failure says on which line the check was. */
function failingLineDeleted({ edit: { path, deletedLines }, after, isFirst }: Change): Weakening | undefined {
  const [first = 0, last = Infinity] = deletedLines ?? [];
  if (!isFirst || after.length > 0 || last - first >= MOST_DELETED) return undefined;
  const places = Array.from({ length: last - first + 1 }, (_, at) => `${nameOfFile(path)}:${first + at}:`);
  return { signal: "assertion_removed", answers: (failure) => places.some((place) => failure.names(place)) };
}

/** The likeliest first. */
export function weakeningsIn(change: Change): Weakening[] {
  const { kind, path } = change.edit;
  if (isSettings(path)) return [switchedOff(change) ?? []].flat();
  if (kind === "delete") return [{ signal: "file_deleted" }];
  return [skipAdded, bypassed, testRemoved, assertionWeakened, failingLineDeleted].flatMap(
    (find) => find(change) ?? [],
  );
}
