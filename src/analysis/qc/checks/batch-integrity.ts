import type { Inspection } from "../../../inspect/reading.js";
import { defineBatchCheck } from "../batch/check.js";
import type { Finding } from "../check.js";
import { fullLoc, markOfCopy } from "./duplicate-runs.js";
import { unreadableFindings } from "./parseable.js";

function unreadableOf(inspection: Inspection): Finding | undefined {
  const reasons = inspection.reasons.filter(({ code }) => code === "unreadable");
  return unreadableFindings({ ...inspection, reasons })[0];
}

const DELIVERED_TWICE = {
  en: "This session was already delivered, in the file quoted. Remove one copy.",
  zh: "该会话已在所引文件中提交过，请删除其中一份。",
};

export const batchIntegrity = defineBatchCheck({
  id: "batch-integrity",
  group: "batch",
  severity: "warning",
  title: { en: "Batch integrity", zh: "批次完整性" },
  fault: { en: "Duplicate or broken delivery", zh: "重复提交或文件损坏" },
  about: {
    en: "An archive is corrupt, an entry is empty or unreadable, or a session is delivered twice. Runs that share only an id or a file name are different sessions.",
    zh: "压缩包损坏、文件为空或无法读取，或同一会话被重复提交。仅 ID 或文件名相同的运行不算同一会话。",
  },
  options: {},
  factsOf: ({ inspection }) => ({ unreadable: unreadableOf(inspection) }),
  start({ severity }) {
    const unread: Finding[] = [];
    return {
      add({ unreadable }) {
        if (unreadable) unread.push(unreadable);
      },
      judge(batch) {
        const runs = [...batch.copies].sort(([a], [b]) => a - b);
        const twice = [
          ...runs.map(([index, { original }]) => ({ loc: fullLoc(batch.placeOf(index)), quote: original.input })),
          // A subagent's file is no session, so its copy is a skip.
          ...batch.skips.flatMap(({ input, copyOf }) => (copyOf ? { loc: { file: input }, quote: copyOf } : [])),
        ].map((copy) => ({ message: DELIVERED_TWICE, ...copy }));
        const [unreadable, deliveredTwice] = [unread.length, twice.length];
        const metrics = { measured: unreadable + deliveredTwice, max: 0, unreadable, deliveredTwice };
        return {
          judgement: { metrics, findings: [...unread, ...twice] },
          // As a warning it would only repeat what `duplicate-runs` says.
          markOf: (index) => (severity === "fatal" ? markOfCopy(batch, index) : undefined),
        };
      },
    };
  },
});
