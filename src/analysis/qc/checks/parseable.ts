import type { Inspection } from "../../../inspect/reading.js";
import { DAMAGE_WORDS, type Reason } from "../../../inspect/verdict.js";
import type { Damage } from "../../../model/document.js";
import { defineCheck, type Finding } from "../check.js";

const DAMAGE_IN_CHINESE: Readonly<Record<Damage, string>> = {
  "invalid-json": "不是合法的 JSON",
  "cut-off": "在文件末尾被截断",
  glued: "写入曾中断，其中完整的记录已恢复",
  "not-utf8": "不是合法的 UTF-8，请将文件另存为 UTF-8",
  "too-long": "超过单行长度上限",
  "too-deep": "嵌套层数超过上限",
  malformed: "缺少必需字段，或字段类型不对",
};

const REFUSAL_IN_CHINESE: Readonly<Partial<Record<Reason["code"], string>>> = {
  unrecognised: "无法识别来源，请提交 Agent 原样写出的轨迹文件。",
  ambiguous: "同时符合多个来源，请用 --format 指定。",
  "no-content": "其中没有任何提问、回复或工具调用。",
  "low-mapping": "几乎没有记录能按所选来源读取，请检查 --format。",
};

/** Why an input has no model. */
export function unreadableFindings({ input, reasons, refusal }: Inspection): Finding[] {
  return reasons.map(({ code, message, loc = { file: input, line: 1 } }) => {
    const en = refusal ? `${message} ${refusal.nextStep}` : message;
    return { message: { en, zh: REFUSAL_IN_CHINESE[code] ?? `无法读取：${en}` }, loc };
  });
}

export const parseable = defineCheck({
  id: "parseable",
  group: "structure",
  severity: "fatal",
  title: { en: "Parseable", zh: "文件可解析" },
  fault: { en: "Damaged or unreadable file", zh: "文件损坏或无法读取" },
  about: {
    en: "A record is damaged, the reading stopped early, or the input is rejected or misrouted. An input that cannot be read at all fails whatever this check's settings.",
    zh: "存在损坏的记录、读取中途停止，或输入被拒绝、误派。完全无法读取的输入不论本项如何设置都不通过。",
  },
  options: {},
  judge({ model: { ledger, losses } }) {
    const damaged = ledger.damagedTypes.flatMap(({ type, locs }) =>
      locs.map((loc) => ({
        message: { en: `A record is damaged: ${DAMAGE_WORDS[type]}.`, zh: `记录已损坏：${DAMAGE_IN_CHINESE[type]}。` },
        loc,
      })),
    );
    const stopped = losses
      .filter((loss) => loss.class === undefined)
      .map(({ message, loc }) => ({
        message: { en: `It was not read whole: ${message}.`, zh: `未能完整读取：${message}。` },
        loc,
      }));
    return {
      metrics: { measured: ledger.damaged + stopped.length, max: 0, records: ledger.total },
      findings: [...damaged, ...stopped],
    };
  },
});
