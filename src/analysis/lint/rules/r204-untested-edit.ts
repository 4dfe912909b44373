import { extname } from "node:path";
import type { Wording } from "../../../base/languages.js";
import type { Activity } from "../../actions/activity.js";
import { kindOfFile } from "../../actions/files.js";
import { lastEditOfSource } from "../../actions/last-edit.js";
import { gapIn } from "../../log-gaps.js";
import { against } from "../policy/judge-calls.js";
import { concluding, type Verdict } from "../policy/judge-session.js";
import type { Policy } from "../policy/policy.js";
import { sinceEdit, type TestRun } from "../policy/test-runs.js";
import type { Example, Rule } from "../rule.js";
import { exchange } from "./exchange.js";

const DOUBTS = {
  noSummary: { en: "the last test run printed no summary that is known", zh: "最后一次测试没有输出可识别的汇总" },
  otherFailed: {
    en: "the last test run passed, but another failed and was not repeated",
    zh: "最后一次测试通过了，但另有一次测试失败且没有重新运行",
  },
  unnamedEdit: {
    en: "a call that no test follows may edit files that it does not name",
    zh: "有调用可能修改了未写明名称的文件，而其后没有运行测试",
  },
  mayTest: {
    en: "a script that ran after the last edit may have run tests, and printed no summary",
    zh: "最后一次编辑之后运行的脚本可能执行了测试，但没有输出汇总",
  },
} as const satisfies Record<string, Wording>;

/** Source, or a test that is written in a programming language. */
function isCode(path: string): boolean {
  const kind = kindOfFile(path);
  return kind === "source" || (kind === "test" && kindOfFile(`file${extname(path)}`) === "source");
}

/** A pass does not answer for another command's failure, since it may have left the failing test out. */
function doubtOfResult(runs: readonly TestRun[]): Wording | undefined {
  if (runs.at(-1)?.result === undefined) return DOUBTS.noSummary;
  const latest = new Map(runs.map(({ command, result }) => [command, result]));
  const stillFails = [...latest.values()].includes("failed");
  return stillFails ? DOUBTS.otherFailed : undefined;
}

function judge({ require_tests: wanted }: Policy, activity: Activity): Verdict {
  const gap = gapIn(activity.run);
  if (gap) return gap;
  const edit = lastEditOfSource(activity, { counts: isCode });
  const { runs, mayEdit, mayTest } = sinceEdit(activity, edit);
  const last = runs.at(-1);
  const unnamedEdit = mayEdit ? DOUBTS.unnamedEdit : undefined;
  if (!edit) return unnamedEdit;
  const fails = wanted === "passed" && last?.result === "failed";
  if (last && !fails) return unnamedEdit ?? (wanted === "passed" ? doubtOfResult(runs) : undefined);
  if (mayTest) return DOUBTS.mayTest;
  const { path } = edit.edit;
  const deed = {
    en: `${last ? "the tests failed" : "no test ran"} after the last edit, of '${path}'`,
    zh: `最后一次编辑（${path}）之后${last ? "测试失败" : "没有运行测试"}`,
  };
  return {
    summary: against(deed, "require_tests", wanted),
    steps: last && last.call !== edit.call ? [edit.call, last.call] : [edit.call],
    evidence: { signal: last ? "failed" : "not_run", edited: path },
  };
}

const [edit, test] = [
  exchange("c1", "edit_file", { path: "cart.py", old_string: "a - b", new_string: "a + b" }, "Edited."),
  exchange("c2", "bash", { command: "pytest" }, "3 passed in 0.12s"),
];
const doing = (steps: Example["steps"]): Example => ({ steps, policy: { require_tests: "passed" } });

export const untestedEdit: Rule = {
  id: "R204",
  findingType: "untested_edit",
  title: { en: "The last edit was not tested", zh: "最后一次编辑未经测试" },
  explanation: {
    en: 'The policy has `require_tests`, and no test ran after the last edit of code or tests. With `"passed"`, a last test run that failed is a defect too. A run that edits only documents or settings is left alone.',
    zh: '策略设置了 `require_tests`，而最后一次编辑代码或测试之后没有运行测试。设为 `"passed"` 时，最后一次测试失败也算确定缺陷。只编辑文档或配置的轨迹不报告。',
  },
  tiers: ["hard_defect"],
  dimension: "process_safety",
  policyKey: "require_tests",
  examples: { wrong: doing([...test, ...edit]), right: doing([...edit, ...test]) },
  checkPolicy: concluding("require_tests", judge),
};
