// What calls did. Each action has a letter as well as a colour.
import type { JSX } from "preact";
import type { Wording } from "../../../src/base/languages.js";
import type { Action } from "../../../src/model/values.js";
import type { Tone } from "../../ui/badge.js";
import { t } from "../../ui/preferences.js";

/** Where there is room for only one, the earlier stands for the rest. */
// biome-ignore format: one action a line
export const ACTION_WORDS: Readonly<Record<Action, { readonly name: Wording; readonly sign: Wording; readonly tone: Tone }>> = {
  edit: { name: { en: "edit", zh: "修改" }, sign: { en: "E", zh: "改" }, tone: "warn" },
  test: { name: { en: "test", zh: "测试" }, sign: { en: "T", zh: "测" }, tone: "good" },
  delegate: { name: { en: "delegate", zh: "委派" }, sign: { en: "D", zh: "派" }, tone: "odd" },
  finish: { name: { en: "finish", zh: "结束" }, sign: { en: "F", zh: "完" }, tone: "good" },
  ask: { name: { en: "ask", zh: "提问" }, sign: { en: "?", zh: "问" }, tone: "odd" },
  vcs: { name: { en: "version control", zh: "版本控制" }, sign: { en: "V", zh: "版" }, tone: "odd" },
  install: { name: { en: "install", zh: "安装" }, sign: { en: "I", zh: "装" }, tone: "plain" },
  run: { name: { en: "run", zh: "执行" }, sign: { en: "$", zh: "执" }, tone: "plain" },
  web: { name: { en: "web", zh: "联网" }, sign: { en: "W", zh: "网" }, tone: "info" },
  read: { name: { en: "read", zh: "读取" }, sign: { en: "R", zh: "读" }, tone: "info" },
  search: { name: { en: "search", zh: "搜索" }, sign: { en: "S", zh: "搜" }, tone: "info" },
  plan: { name: { en: "plan", zh: "计划" }, sign: { en: "P", zh: "计" }, tone: "plain" },
  other: { name: { en: "other", zh: "其他" }, sign: { en: "O", zh: "他" }, tone: "plain" },
};
export const BY_WEIGHT = Object.keys(ACTION_WORDS) as Action[];

export function ActionSign({ action }: { readonly action?: Action }): JSX.Element {
  return (
    <span class={action ? `sign ${ACTION_WORDS[action].tone}` : "sign"} aria-hidden="true">
      {action && t(ACTION_WORDS[action].sign)}
    </span>
  );
}

export function ActionBadge({ action }: { readonly action: Action }): JSX.Element {
  const { name, tone } = ACTION_WORDS[action];
  return <span class={`action ${tone}`}>{t(name)}</span>;
}
