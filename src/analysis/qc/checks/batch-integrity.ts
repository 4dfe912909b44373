import { createHash } from "node:crypto";
import { toJson } from "../../../base/json.js";
import { isGenerated } from "../../../inspect/copies/identity.js";
import type { Inspection } from "../../../inspect/reading.js";
import type { Model } from "../../../model/document.js";
import type { Part } from "../../../model/metamodel.js";
import { defineBatchCheck } from "../batch/check.js";
import type { Finding } from "../check.js";
import { unreadableFindings } from "./parseable.js";

const RESULT_ENDS = 256;
/** Each call of the hash costs as much as a short message does. */
const HASHED_AT_ONCE = 8192;

/** Results are most of a log's bytes, so a long one is compared by its length and its ends. */
function essenceOf({ partType, content = "" }: Part): string {
  if (partType !== "tool_result" || content.length <= 2 * RESULT_ENDS) return content;
  return content.slice(0, RESULT_ENDS) + content.slice(-RESULT_ENDS);
}

/** Finds the equal runs that count as two, such as the rows of a dataset. Other copies arrive as skips. */
function identityOf({ provenance: { source, session }, trajectories: [main] }: Model): string {
  const hash = createHash("sha256").update(toJson([source, session]));
  const isAgentsLog = session !== undefined && isGenerated(session);
  let text = "";
  for (const { role, timestamp, model, parts } of main?.messages ?? []) {
    text += `\0${role} ${timestamp} ${model}`;
    for (const part of parts) {
      // In one session of an agent, a call is known by its id and its time.
      const isKnown = isAgentsLog && timestamp !== undefined && part.callId !== undefined;
      const call = part.partType === "tool_use" && !isKnown ? toJson(part.arguments ?? null) : "";
      text += `\0${part.partType} ${part.callId} ${part.toolName} ${call} ${part.content?.length} ${isKnown ? "" : essenceOf(part)}`;
    }
    if (text.length < HASHED_AT_ONCE) continue;
    hash.update(text);
    text = "";
  }
  return hash.update(text).digest().toString("base64", 0, 15);
}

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
  factsOf: ({ inspection, model }) => ({ identity: model && identityOf(model), unreadable: unreadableOf(inspection) }),
  start() {
    const firstInputs = new Map<string, string>();
    const findings: Finding[] = [];
    let equalRuns = 0;
    return {
      add({ place, identity, unreadable }) {
        if (unreadable) findings.push(unreadable);
        if (identity === undefined) return;
        const first = firstInputs.get(identity);
        if (first === undefined) firstInputs.set(identity, place.input);
        else {
          equalRuns++;
          findings.push({ message: DELIVERED_TWICE, loc: place.loc, quote: first });
        }
      },
      judge({ skips }) {
        const copies = skips.flatMap(({ input, copyOf }) =>
          copyOf === undefined ? [] : { message: DELIVERED_TWICE, loc: { file: input }, quote: copyOf },
        );
        const [unreadable, deliveredTwice] = [findings.length - equalRuns, equalRuns + copies.length];
        const metrics = { measured: unreadable + deliveredTwice, max: 0, unreadable, deliveredTwice };
        return { judgement: { metrics, findings: [...findings, ...copies] } };
      },
    };
  },
});
