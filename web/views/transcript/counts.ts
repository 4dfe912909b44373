// How a session's calls went, counted as the gate's tool error rate counts them.
import type { Wording } from "../../../src/base/languages.js";
import { counted, grouped } from "../../../src/base/words.js";
import type { Model } from "../../../src/model/document.js";
import { failureOf } from "../../../src/model/messages.js";

export function describeCalls({ trajectories }: Model): Wording[] {
  const counts = { calls: 0, answered: 0, failed: 0, refused: 0, cancelled: 0 };
  for (const { messages } of trajectories) {
    for (const part of messages.flatMap(({ abandoned, parts }) => (abandoned ? [] : parts))) {
      if (part.partType === "tool_use") counts.calls++;
      if (part.partType === "tool_result") counts[failureOf(part) ?? "answered"]++;
    }
  }
  const { calls, answered, failed, refused, cancelled } = counts;
  const [ran, bad] = [grouped(answered + failed), grouped(failed)];
  return [
    { en: counted(calls, "tool call"), zh: `${grouped(calls)} 次工具调用` },
    failed > 0 && { en: `${bad} of ${ran} that ran failed`, zh: `已执行的 ${ran} 次中 ${bad} 次失败` },
    refused > 0 && { en: `${grouped(refused)} refused`, zh: `${grouped(refused)} 次被拒绝` },
    cancelled > 0 && { en: `${grouped(cancelled)} cancelled`, zh: `${grouped(cancelled)} 次已取消` },
  ].filter((wording) => wording !== false);
}
