import type { CallCounts } from "../../../src/analysis/call-counts.js";
import type { Wording } from "../../../src/base/languages.js";
import { counted, grouped, shortened } from "../../../src/base/words.js";

export function duration(milliseconds: number): string {
  if (milliseconds < 1000) return `${Math.round(milliseconds)} ms`;
  if (milliseconds < 59_950) return `${(milliseconds / 1000).toFixed(1)} s`;
  const seconds = Math.round(milliseconds / 1000);
  const minutes = Math.floor(seconds / 60);
  return minutes < 60
    ? `${minutes} min ${seconds % 60} s`
    : `${grouped(Math.floor(minutes / 60))} h ${minutes % 60} min`;
}

/** The facts that are known, in one line. */
export function joinFacts(...items: readonly (string | false | undefined)[]): string {
  return items.filter(Boolean).join(" · ");
}

const PREVIEW_LENGTH = 200;

/** The start of a folded text, without the signs of bold text and code. */
export function preview(text: string): string {
  return shortened(text, PREVIEW_LENGTH)
    .replace(/(^|\s)\*\*([^*\n]+)\*\*/g, "$1$2")
    .replace(/`([^`\n]+)`/g, "$1");
}

export function describeCalls({ calls, ran, failed, benign, refused, cancelled }: CallCounts): Wording[] {
  const [all, bad] = [grouped(ran), grouped(failed)];
  return [
    { en: counted(calls, "tool call"), zh: `${grouped(calls)} 次工具调用` },
    failed > 0 && { en: `${bad} of ${all} that ran failed`, zh: `已执行的 ${all} 次中 ${bad} 次失败` },
    benign > 0 && {
      en: counted(benign, "empty search or other harmless exit", "empty searches or other harmless exits"),
      zh: `${grouped(benign)} 次只是没有搜到结果等正常退出`,
    },
    refused > 0 && { en: `${grouped(refused)} refused`, zh: `${grouped(refused)} 次被拒绝` },
    cancelled > 0 && { en: `${grouped(cancelled)} cancelled`, zh: `${grouped(cancelled)} 次已取消` },
  ].filter((wording) => wording !== false);
}
