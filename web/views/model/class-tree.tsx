import type { JSX } from "preact";
import { useMemo } from "preact/hooks";
import type { Wording } from "../../../src/base/languages.js";
import { grouped, joined } from "../../../src/base/words.js";
import type { Model } from "../../../src/model/document.js";
import { elementsOf } from "../../../src/model/elements.js";
import { CLASSES, type ClassName, type Edge } from "../../../src/model/metamodel.js";
import type { Grade } from "../../../src/model/values.js";
import { Badge } from "../../ui/badge.js";
import { t } from "../../ui/preferences.js";
import { CONTAINMENT, ROOTS } from "./nodes.js";

const CHINESE_ABOUT: Readonly<Record<ClassName, string>> = {
  Session: "会话：智能体程序保存的一次对话。",
  Agent: "智能体：在轨迹上工作的一方。",
  Tool: "工具：提供给模型或被调用过的工具。",
  Trajectory: "轨迹：一个智能体的完整过程，第一条是主轨迹。",
  Turn: "轮次：从一次提问到下一次提问。",
  Step: "步骤：一次模型调用及其工具结果。",
  Message: "消息：一次发言，流式回复的片段合为一条。",
  Part: "片段：消息中的一个内容块。",
  CompactionRecord: "压缩记录：对模型上下文的一次缩短。",
  ContextEpoch: "上下文纪元：上下文只增不减的一段。",
  SubagentLink: "子智能体链接：一次子智能体的启动。",
  AnalysisReport: "分析报告：一次分析的全部发现。",
  AnalysisRecord: "分析记录：一条发现。",
};

const GRADE_MEANINGS: Readonly<Record<Grade, Wording>> = {
  ok: { en: "The source states it.", zh: "源数据中有直接证据。" },
  derivable: { en: "It follows from the source without doubt.", zh: "可由源数据无歧义地推出。" },
  degraded: { en: "Some of its content is missing.", zh: "其部分内容已丢失。" },
  unavailable: { en: "The source has no such concept.", zh: "源数据中没有这个概念。" },
};

function describeShown(shown: number, total: number): Wording {
  const [some, all] = [grouped(shown), grouped(total)];
  return shown === total
    ? { en: `Instances highlighted: ${all}.`, zh: `已高亮 ${all} 个实例。` }
    : {
        en: `Instances highlighted: ${some} of ${all}. The others are in folded rows.`,
        zh: `已高亮 ${all} 个实例中的 ${some} 个，其余的在折叠的行里。`,
      };
}

interface Props {
  readonly model: Model;
  readonly highlighted?: ClassName;
  /** How many of its instances have a row in the tree. */
  readonly shown: number;
  onChoose(className: ClassName): void;
}

export function ClassTree({ model, highlighted, shown, onChoose }: Props): JSX.Element {
  const elements = useMemo(() => elementsOf(model), [model]);
  const branch = (edges: readonly Edge[]): JSX.Element => (
    <ul>
      {edges.map(({ target }) => (
        <li key={target}>
          <button type="button" aria-pressed={target === highlighted} onClick={() => onChoose(target)}>
            <span class="clip grow">{target}</span>{" "}
            {model.grades[target] !== "unavailable" && (
              <span class="muted number">{grouped(elements[target].length)}</span>
            )}{" "}
            <Badge state={model.grades[target]} />
          </button>
          <p class="muted model-about">{t({ en: CLASSES[target].about, zh: CHINESE_ABOUT[target] })}</p>
          {CONTAINMENT[target].length > 0 && branch(CONTAINMENT[target])}
        </li>
      ))}
    </ul>
  );
  const title = t({ en: "Metamodel", zh: "元模型" });
  return (
    <section class="card stack model-classes" aria-label={title}>
      <h2>{title}</h2>
      {branch(ROOTS)}
      <p class="muted model-note" role="status">
        {highlighted
          ? t(joined([describeShown(shown, elements[highlighted].length), GRADE_MEANINGS[model.grades[highlighted]]]))
          : t({ en: "Choose a class to highlight its instances.", zh: "点击类名，高亮它的实例。" })}
      </p>
    </section>
  );
}
