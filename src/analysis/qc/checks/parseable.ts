import { wordingOf } from "../../../base/languages.js";
import { joined } from "../../../base/words.js";
import type { Inspection } from "../../../inspect/reading.js";
import { DAMAGE_WORDS, type Reason } from "../../../inspect/verdict.js";
import type { Loss } from "../../../model/document.js";
import type { ThreadView } from "../../../model/run/thread.js";
import { defineCheck, type Finding } from "../check.js";

/** Damaged records are listed one by one, and the other two are no faults. */
const LEFT_OUT = new Set<Reason["code"]>(["damaged-records", "complete", "caveat"]);

function findingOf(reason: Reason, { input, refusal }: Inspection): Finding {
  // Where there is something to bring, a loss names it itself.
  const nextStep = reason.code === "degraded" && !refusal ? undefined : wordingOf(refusal ?? reason, "nextStep");
  return {
    message: joined([wordingOf(reason, "message"), nextStep ?? []].flat()),
    loc: reason.loc ?? { file: input, line: 1 },
  };
}

/** Why an input has no model. */
export function unreadableFindings(inspection: Inspection): Finding[] {
  return inspection.reasons.map((reason) => findingOf(reason, inspection));
}

/** Other losses leave the conversation that the input holds whole, as does that of a subagent's parent. */
function cutsConversation({ class: lost, minor }: Loss, { agent }: ThreadView): boolean {
  if (minor) return false;
  if (lost === "Trajectory") return agent?.origin !== "subagent";
  return lost === undefined || lost === "Step" || lost === "Message" || lost === "Part";
}

export const parseable = defineCheck({
  id: "parseable",
  group: "structure",
  severity: "fatal",
  title: { en: "Parseable", zh: "文件可解析" },
  fault: { en: "Log cannot be read whole", zh: "日志无法完整读取" },
  about: {
    en: "A record is damaged, a part of the conversation is missing, or the input is rejected or misrouted. A session that is `partial` for another cause, such as an unknown record or a missing subagent's file, gets a warning. An input that cannot be read at all fails whatever this check's settings.",
    zh: "存在损坏的记录、对话有缺失，或来源无法识别、与指定的不符。因其他原因（如未知记录、缺少子智能体的文件）只读取了一部分的会话给出警告。完全无法读取的输入不论本项如何设置都不通过。",
  },
  options: {},
  judge({ inspection, main, model: { ledger, losses } }) {
    const damaged = ledger.damagedTypes.flatMap(({ type, locs }) =>
      locs.map((loc) => ({
        message: { en: `A record is damaged: ${DAMAGE_WORDS[type].en}.`, zh: `记录已损坏：${DAMAGE_WORDS[type].zh}。` },
        loc,
      })),
    );
    const others = inspection.reasons.filter(({ code }) => !LEFT_OUT.has(code));
    return {
      metrics: { measured: ledger.damaged + others.length, max: 0, records: ledger.total },
      findings: [...damaged, ...others.map((reason) => findingOf(reason, inspection))],
      onlyWarns: ledger.damaged === 0 && !losses.some((loss) => cutsConversation(loss, main)),
    };
  },
});
