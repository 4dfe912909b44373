import type { Wording } from "../../../base/languages.js";
import { counted } from "../../../base/words.js";
import { failureOf, wasStopped } from "../../../model/messages.js";
import { endingOf } from "../../call-counts.js";
import { at, defineCheck } from "../check.js";
import { ratio } from "../options.js";
import { withoutResults } from "../unrecorded.js";

/** With fewer results, a rate means nothing. */
const FEWEST_RESULTS = 4;

const UNMARKED: Wording = { en: "The log does not say which calls failed.", zh: "日志没有记录哪些调用失败。" };

/** Why the counts differ from those of a transcript, as sentences to append. */
function leftOut(stopped: number, benign: number): Wording {
  const notes = [
    stopped > 0 && {
      en: ` Left out: ${counted(stopped, "refused or cancelled call")}.`,
      zh: `另有 ${stopped} 次调用被拒绝或取消，未计入。`,
    },
    benign > 0 && {
      en: ` Not counted as failed: ${counted(benign, "empty search or other harmless exit", "empty searches or other harmless exits")}.`,
      zh: `有 ${benign} 次调用只是没有搜到结果等正常退出，不算失败。`,
    },
  ].filter((note) => note !== false);
  return { en: notes.map(({ en }) => en).join(""), zh: notes.map(({ zh }) => zh).join("") };
}

export const toolErrorRate = defineCheck({
  id: "tool-error-rate",
  group: "tools",
  severity: "fatal",
  title: { en: "Tool error rate", zh: "工具错误率" },
  fault: { en: "Too many failed calls", zh: "工具错误率过高" },
  about: {
    en: `Over \`maxRate\` of the results are marked as failed. Refused and cancelled calls are left out. A search that finds nothing has not failed, nor has a \`test\` or a \`diff\` that comes out false. Skips under ${FEWEST_RESULTS} results, and where the log marks no result as a success or a failure.`,
    zh: `标记为失败的工具结果比例超过 \`maxRate\`。被拒绝或取消的调用不计入。没有搜到结果，或 \`test\`、\`diff\` 的结论为否，都不算失败。结果少于 ${FEWEST_RESULTS} 个，或日志不标记成败时跳过。`,
  },
  options: { maxRate: ratio({ en: "Highest error rate", zh: "错误率上限" }, 0.5, 0.3, 0.15) },
  judge(subject, { maxRate }) {
    const { model, threads } = subject;
    if (!model.capabilities.results) return withoutResults(subject);
    const results = threads.flatMap((thread) => thread.results);
    const ran = results.filter(({ part }) => !wasStopped(part));
    const marked = ran.filter(({ part }) => failureOf(part));
    const failed = marked.filter((result) => endingOf(result) === "failed");
    const [stopped, benign] = [results.length - ran.length, marked.length - failed.length];
    const note = leftOut(stopped, benign);
    if (ran.length < FEWEST_RESULTS) {
      const en = `A rate needs at least ${FEWEST_RESULTS} results, and the run has ${ran.length}${failed.length > 0 ? `, of which ${failed.length} failed` : ""}.`;
      const zh = `计算错误率至少需要 ${FEWEST_RESULTS} 个工具结果，本会话只有 ${ran.length} 个${failed.length > 0 ? `，其中 ${failed.length} 个失败` : ""}。`;
      return { skip: { en: en + note.en, zh: zh + note.zh } };
    }
    if (model.capabilities.plainResults && marked.length === 0 && ran.every(({ part }) => part.isError === undefined))
      return { skip: UNMARKED, unchecked: true };
    const measured = failed.length / ran.length;
    const wording = {
      en: `This call failed, as did ${failed.length} of ${ran.length} in all.${note.en} Fix the cause and run the task again.`,
      zh: `调用失败（${ran.length} 次调用中共有 ${failed.length} 次失败）。${note.zh}请排除原因后重新运行任务。`,
    };
    const counts = {
      failed: failed.length,
      results: ran.length,
      stopped: stopped || undefined,
      benign: benign || undefined,
    };
    return {
      metrics: { measured, max: maxRate, unit: "ratio", ...counts },
      findings: (measured > maxRate ? failed : []).map(({ part, message }) => ({
        message: wording,
        ...at(message, part),
        quote: part.content,
      })),
    };
  },
});
