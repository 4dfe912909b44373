// The controls that choose among a job's sessions.
import type { JSX } from "preact";
import { lookUp } from "../../src/base/json.js";
import type { Wording } from "../../src/base/languages.js";
import { grouped } from "../../src/base/words.js";
import { checkLabels } from "../../src/reports/qc-labels.js";
import { describeCluster } from "../../src/reports/qc-words.js";
import type { Catalogue } from "../../src/server/api.js";
import { STATES } from "../ui/badge.js";
import { currentLanguage, t } from "../ui/preferences.js";
import { agentOf } from "./entries.js";
import { type Filter, type Selection, select } from "./selection.js";

const STATUSES: Readonly<Record<string, Wording>> = {
  fail: { en: "Failed", zh: "不通过" },
  warn: { en: "With warnings", zh: "有警告" },
  pass: { en: "Passed", zh: "通过" },
  unchecked: { en: "Passed, not fully checked", zh: "通过但未查全" },
};

export const OUTCOMES = {
  resolved: STATES.resolved,
  unresolved: STATES.unresolved,
  unknown: { en: "no outcome", zh: "无评测结果" },
} as const satisfies Record<string, Wording>;

export const clusterName = (index: number): string =>
  t({ en: describeCluster(index, "en"), zh: `雷同指令${describeCluster(index, "zh")}` });

const wordOf = (words: Readonly<Record<string, Wording>>, id: string): string =>
  t(lookUp(words, id) ?? { en: id, zh: id });

const LABELS: Readonly<Record<Exclude<Filter, "search">, (value: string, catalogue: Catalogue) => string>> = {
  status: (status) => wordOf(STATUSES, status),
  check: (id, { checks }) => checkLabels(checks, currentLanguage()).faultOf(id),
  cluster: (number) => clusterName(Number(number) - 1),
  source: (id, { sources }) => agentOf(sources, id),
  model: String,
  outcome: (outcome) => wordOf(OUTCOMES, outcome),
};

/** The filters in force, each as a button that removes it. */
export function FilterTags({
  selection,
  catalogue,
}: {
  readonly selection: Selection;
  readonly catalogue: Catalogue;
}): JSX.Element {
  const tags = Object.entries(LABELS).map(([name, labelOf]) => {
    const value = selection[name as Filter];
    return (
      value && (
        <button
          key={name}
          type="button"
          class="filter-tag"
          title={t({ en: "Remove this filter", zh: "取消此筛选" })}
          onClick={() => select({ [name]: undefined })}
        >
          {labelOf(value, catalogue)} ×
        </button>
      )
    );
  });
  return <>{tags}</>;
}

export function StatusButtons({
  status,
  hasUnchecked,
}: {
  readonly status?: string;
  readonly hasUnchecked: boolean;
}): JSX.Element {
  const offered = Object.entries(STATUSES).filter(([id]) => id !== "unchecked" || hasUnchecked || status === id);
  return (
    <>
      {[[undefined, { en: "All", zh: "全部" }] as const, ...offered].map(([id, words]) => (
        <button
          key={words.en}
          type="button"
          class="quiet"
          aria-pressed={id === status}
          onClick={() => select({ status: id })}
        >
          {t(words)}
        </button>
      ))}
    </>
  );
}

export function Search({ text = "", total }: { readonly text?: string; readonly total: number }): JSX.Element {
  return (
    <input
      type="search"
      aria-label={t({ en: `Filter ${grouped(total)} sessions`, zh: `筛选 ${grouped(total)} 个会话` })}
      placeholder={t({ en: "Title, path, id, model or agent", zh: "标题、路径、ID、模型或智能体" })}
      value={text}
      onInput={(event) => select({ search: event.currentTarget.value })}
    />
  );
}

export function NoMatch(): JSX.Element {
  return (
    <p class="muted" role="status">
      {t({ en: "No session matches.", zh: "没有符合条件的会话。" })}
    </p>
  );
}
