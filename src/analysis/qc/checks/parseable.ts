import { wordingOf } from "../../../base/languages.js";
import { joined } from "../../../base/words.js";
import type { Inspection } from "../../../inspect/reading.js";
import { DAMAGE_WORDS } from "../../../inspect/verdict.js";
import { defineCheck, type Finding } from "../check.js";

/** Why an input has no model. */
export function unreadableFindings({ input, reasons, refusal }: Inspection): Finding[] {
  return reasons.map((reason) => ({
    message: joined([wordingOf(reason, "message"), wordingOf(refusal ?? reason, "nextStep") ?? []].flat()),
    loc: reason.loc ?? { file: input, line: 1 },
  }));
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
        message: { en: `A record is damaged: ${DAMAGE_WORDS[type].en}.`, zh: `记录已损坏：${DAMAGE_WORDS[type].zh}。` },
        loc,
      })),
    );
    const stopped = losses
      .filter((loss) => loss.class === undefined)
      .map(({ message, messageZh = message, loc }) => ({
        message: { en: `It was not read whole: ${message}.`, zh: `未能完整读取：${messageZh}。` },
        loc,
      }));
    return {
      metrics: { measured: ledger.damaged + stopped.length, max: 0, records: ledger.total },
      findings: [...damaged, ...stopped],
    };
  },
});
