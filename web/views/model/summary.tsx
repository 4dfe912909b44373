import type { ComponentChildren, JSX } from "preact";
import type { CallCounts } from "../../../src/analysis/call-counts.js";
import { type Wording, wordingOf } from "../../../src/base/languages.js";
import { grouped } from "../../../src/base/words.js";
import type { Counts } from "../../../src/inspect/counts.js";
import type { Inspection } from "../../../src/inspect/reading.js";
import type { Scored } from "../../../src/model/scored.js";
import type { Verdict } from "../../../src/model/values.js";
import { describeDiscrepancy } from "../../../src/reports/discrepancy.js";
import type { SourceInfo } from "../../../src/sources/listing.js";
import { Badge, STATES } from "../../ui/badge.js";
import { t } from "../../ui/preferences.js";
import { Reasons, Sentence } from "./reasons.js";
import { faceOf, nameOf } from "./source-names.js";

const HEADLINES: Readonly<Record<Verdict, Wording>> = {
  ok: { en: "Read in full", zh: "已完整读取" },
  partial: { en: "Usable, with these gaps", zh: "可以使用，但有以下缺损" },
  misrouted: { en: "Probably the wrong source", zh: "来源很可能不对" },
  rejected: { en: "Not converted", zh: "未转换" },
};

/** In place of the library's next step, which names an option of the command line. */
const CHOOSE_BELOW: Wording = {
  en: "If you know what wrote it, choose that source below.",
  zh: "如果确知它出自哪个智能体，请在下方指定来源。",
};

function nextStepsOf({ reasons, refusal }: Inspection): string[] {
  if (reasons.some(({ code }) => code === "unrecognised" || code === "ambiguous")) return [t(CHOOSE_BELOW)];
  const steps = refusal
    ? [wordingOf(refusal, "nextStep")]
    : reasons.flatMap((each) => wordingOf(each, "nextStep") ?? []);
  return [...new Set(steps.map(t))];
}

interface Figure extends Wording {
  readonly count: number | undefined;
  /** It shows only where it is more than 0. */
  readonly rare?: boolean;
  /** What stands before a count that is not exact. */
  readonly sign?: string;
}

function figuresOf({ usage = {}, ...counts }: Counts, calls?: CallCounts): Figure[] {
  const sign = usage.incomplete ? "≥ " : usage.estimated ? "≈ " : "";
  return [
    { en: "Human turns", zh: "用户轮次", count: counts.humanTurns },
    { en: "Replies", zh: "模型回复", count: counts.replies },
    { en: "Tool calls", zh: "工具调用", count: counts.toolCalls },
    { en: "Tool errors", zh: "工具报错", count: calls?.failed, rare: true },
    { en: "Harmless exits", zh: "正常退出（如未搜到）", count: calls?.benign, rare: true },
    { en: "Refused calls", zh: "被拒绝的调用", count: calls?.refused, rare: true },
    { en: "Cancelled calls", zh: "已取消的调用", count: calls?.cancelled, rare: true },
    { en: "Inherited messages", zh: "继承的消息", count: counts.inheritedMessages, rare: true },
    { en: "Abandoned messages", zh: "回退的消息", count: counts.abandonedMessages, rare: true },
    { en: "Input tokens", zh: "输入 token", count: usage.inputTokens, sign },
    { en: "Input from the cache", zh: "其中缓存命中", count: usage.cacheReadTokens, sign, rare: true },
    { en: "Output tokens", zh: "输出 token", count: usage.outputTokens, sign },
  ].filter(({ count, rare }) => count || !rare);
}

function Figures({ counts, calls }: { readonly counts: Counts; readonly calls?: CallCounts }): JSX.Element {
  return (
    <dl class="model-figures">
      {figuresOf(counts, calls).map(({ count, sign = "", ...label }) => (
        <div key={label.en}>
          <dt class="muted">{t(label)}</dt>
          {count === undefined ? (
            <dd class="muted model-absent">{t({ en: "not recorded", zh: "未记录" })}</dd>
          ) : (
            <dd>{`${sign}${grouped(count)}`}</dd>
          )}
        </div>
      ))}
    </dl>
  );
}

const OUTCOMES = {
  resolved: { en: "resolved", zh: "已解决" },
  unresolved: { en: "unresolved", zh: "未解决" },
  unknown: { en: "unknown", zh: "未知" },
} as const;

function Score({ benchmark, task, outcome }: Scored): JSX.Element | null {
  if (task === undefined && !outcome) return null;
  const state = outcome ? (outcome.resolved ? "resolved" : "unresolved") : "unknown";
  const entries: [Wording, string | number | undefined][] = [
    [{ en: "Benchmark", zh: "评测集" }, benchmark],
    [{ en: "Task", zh: "任务" }, task],
    [{ en: "Outcome", zh: "评测结果" }, t(OUTCOMES[state])],
    [{ en: "Reward", zh: "得分" }, outcome?.reward],
  ];
  return (
    <dl class="model-figures">
      {entries
        .filter(([, value]) => value !== undefined)
        .map(([label, value]) => (
          <div key={label.en}>
            <dt class="muted">{t(label)}</dt>
            <dd>{value}</dd>
          </div>
        ))}
    </dl>
  );
}

interface Props {
  readonly inspection: Inspection;
  readonly sources: readonly SourceInfo[];
  readonly callCounts?: CallCounts;
  readonly children: ComponentChildren;
}

export function Summary({ inspection, callCounts, sources, children }: Props): JSX.Element {
  const { input, verdict, source, face, producerVersion, forced, reasons, counts } = inspection;
  const known = source && faceOf(sources, source, face);
  const readAs = source && [nameOf(sources, source), producerVersion].filter(Boolean).join(" ");
  return (
    <section class={`card stack model-summary ${STATES[verdict].tone}`} aria-label={t({ en: "Verdict", zh: "结论" })}>
      <header>
        <div class="row">
          <Badge state={verdict} />
          <h2 class="grow">{t(HEADLINES[verdict])}</h2>
          {forced && <Badge state="forced" />}
          {source && (
            <p>
              <strong>{readAs}</strong>{" "}
              <span class="muted">· {known ? <Sentence text={t(wordingOf(known, "title"))} /> : face}</span>
            </p>
          )}
        </div>
        <code class="muted">{input}</code>
      </header>
      <Reasons reasons={reasons} />
      {nextStepsOf(inspection).map((step) => (
        <p key={step} class="notice info">
          <strong>{t({ en: "Next step: ", zh: "下一步：" })}</strong>
          <Sentence text={step} />
        </p>
      ))}
      <Score {...inspection} />
      {counts && (verdict === "ok" || verdict === "partial") && <Figures counts={counts} calls={callCounts} />}
      {counts?.discrepancies?.map(describeDiscrepancy).map((wording) => (
        <p key={wording.en} class="notice info">
          {t(wording)}
        </p>
      ))}
      {children}
    </section>
  );
}
