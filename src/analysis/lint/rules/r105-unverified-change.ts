import { shortened } from "../../../base/words.js";
import { unverifiedEditOf } from "../../actions/unverified-change.js";
import { callEvidence } from "../call-arguments.js";
import type { Rule } from "../rule.js";
import { exchange } from "./exchange.js";

const LONGEST_PATH = 200;

const edit = exchange("c1", "edit_file", { path: "tide.py", old_text: "a - b", new_text: "a + b" }, "Edited.");
const test = exchange("c2", "bash", { command: "pytest" }, "4 passed in 0.12s");
const reply = { type: "message", role: "assistant", content: "I corrected the sign." };

export const unverifiedChange: Rule = {
  id: "R105",
  findingType: "unverified_change",
  title: { en: "Unverified change", zh: "改动未经验证" },
  explanation: {
    en: "The run changed source, ran nothing afterwards, and finished. That is often harmless, so it is only counted and fails no gate. Any program counts as a run, unless it is a script that only rewrites source. Documents, tests, scratch files, failed edits and runs that were cut off are left alone.",
    zh: "智能体修改了源代码，之后没有运行任何程序就结束了。这往往无害，所以只计数，不影响是否通过。运行任何程序都算验证，只改写源代码的脚本除外。文档、测试、临时文件、失败的编辑和中途被截断的轨迹不报告。",
  },
  tiers: ["candidate"],
  informational: true,
  examples: { wrong: { steps: [...test, ...edit, reply] }, right: { steps: [...edit, ...test, reply] } },
  checkSession(activity, context) {
    const unverified = unverifiedEditOf(activity);
    if (!unverified) return;
    const path = shortened(unverified.edit.path, LONGEST_PATH);
    context.report({
      tier: "candidate",
      summary: {
        en: `The run changed ${path}, and finished without running anything afterwards.`,
        zh: `智能体修改了“${path}”，之后没有运行任何程序就结束了。`,
      },
      steps: [unverified.call],
      evidence: { ...callEvidence(unverified.call), signal: "no_run_after_edit", path },
    });
  },
};
