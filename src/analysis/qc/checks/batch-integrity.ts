import { defineBatchCheck } from "../batch/check.js";
import { fullLoc, markOfCopy } from "./duplicate-runs.js";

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
  judge(batch, { severity }) {
    const unread = batch.members.flatMap(({ unreadable }) => unreadable ?? []);
    const twice = [
      ...batch.members.flatMap((member) => {
        const copy = batch.copies.get(member);
        return copy ? { loc: fullLoc(member.place), quote: copy.original.input } : [];
      }),
      // A subagent's file is no session, so its copy is a skip.
      ...batch.skips.flatMap(({ input, copyOf }) => (copyOf ? { loc: { file: input }, quote: copyOf } : [])),
    ].map((copy) => ({ message: DELIVERED_TWICE, ...copy }));
    const [unreadable, deliveredTwice] = [unread.length, twice.length];
    const metrics = { measured: unreadable + deliveredTwice, max: 0, unreadable, deliveredTwice };
    return {
      judgement: { metrics, findings: [...unread, ...twice] },
      // As a warning it would only repeat what `duplicate-runs` says.
      markOf: (member) => (severity === "fatal" ? markOfCopy(batch, member) : undefined),
    };
  },
});
