// The Chinese for what runs do. In English each goes by its id. It is pure, so that a browser can run it.
import type { Behaviour } from "../analysis/stats/behaviour.js";
import { lookUp } from "../base/json.js";
import type { Wording } from "../base/languages.js";

// biome-ignore format: one kind a line
const CHINESE: { readonly [Kind in keyof Behaviour]: Readonly<Record<keyof Behaviour[Kind], string>> } = {
  actions: {
    read: "读取", search: "搜索", edit: "编辑", test: "测试", run: "运行", install: "安装", vcs: "版本控制",
    web: "联网", delegate: "委派", plan: "计划", ask: "提问", finish: "结束", other: "其他",
  },
  testRuns: { passed: "通过", failed: "失败", empty: "未运行任何测试", unknown: "未知" },
  endings: { finished: "正常结束", unfinished: "未完成", interrupted: "被中断", error: "出错", limit: "达到上限", unknown: "未知" },
  changes: { verified: "已验证", unverified: "未验证" },
};

export function behaviourWord(kind: keyof Behaviour, name: string): Wording {
  return { en: name, zh: lookUp<string>(CHINESE[kind], name) ?? name };
}

const CALLS = { en: "Calls", zh: "调用数" };
const SESSIONS = { en: "Sessions", zh: "会话数" };

/** Each with what it counts. */
export const BEHAVIOUR_TABLES: readonly (readonly [keyof Behaviour, heading: Wording, unit: Wording])[] = [
  ["actions", { en: "Action", zh: "动作" }, CALLS],
  ["testRuns", { en: "Test run", zh: "测试运行" }, CALLS],
  ["endings", { en: "Ending", zh: "结束方式" }, SESSIONS],
  ["changes", { en: "Last change of source", zh: "最后一次源码改动" }, SESSIONS],
];
