import { wasStopped } from "../../../model/messages.js";
import { at, defineCheck } from "../check.js";
import { ratio } from "../options.js";
import { withoutResults } from "../unrecorded.js";

/** With fewer results, a rate means nothing. */
const FEWEST_RESULTS = 4;

export const toolErrorRate = defineCheck({
  id: "tool-error-rate",
  group: "tools",
  severity: "fatal",
  title: { en: "Tool error rate", zh: "工具错误率" },
  fault: { en: "Too many failed calls", zh: "工具错误率过高" },
  about: {
    en: `Over \`maxRate\` of the results are marked as failed, given at least ${FEWEST_RESULTS}. Refused and cancelled calls are left out.`,
    zh: `工具结果不少于 ${FEWEST_RESULTS} 个，且标记为失败的比例超过 \`maxRate\`。被拒绝或取消的调用不计入。`,
  },
  options: { maxRate: ratio({ en: "Highest error rate", zh: "错误率上限" }, 0.5, 0.3, 0.15) },
  judge(subject, { maxRate }) {
    const { model, threads } = subject;
    if (!model.capabilities.results) return withoutResults(subject);
    const ran = threads.flatMap(({ results }) => results.filter(({ part }) => !wasStopped(part)));
    const failed = ran.filter(({ part }) => part.isError || part.failure === "failed");
    const measured = ran.length > 0 ? failed.length / ran.length : 0;
    const judged = ran.length >= FEWEST_RESULTS;
    const wording = {
      en: `This call failed, as did ${failed.length} of ${ran.length} in all. Fix the cause and run the task again.`,
      zh: `此调用失败；${ran.length} 次调用中共有 ${failed.length} 次失败。请排除原因后重新运行任务。`,
    };
    return {
      metrics: {
        measured,
        max: judged ? maxRate : undefined,
        unit: "ratio",
        failed: failed.length,
        results: ran.length,
      },
      findings: (judged && measured > maxRate ? failed : []).map(({ part, message }) => ({
        message: wording,
        ...at(message, part),
        quote: part.content,
      })),
    };
  },
});
