// Logs that lack their start.
import type { Thread } from "../../builder/thread.js";

export const NO_START = {
  en: "the file lacks its start, since its first record names a parent",
  zh: "文件缺少开头，因为它的第一条记录指向了更早的记录",
};
/** For logs with no header and no links, in which only the first message can show that the start is missing. */
export function checkOpening(thread: Thread): void {
  const first = thread.messages.find(({ role }) => role !== "system");
  if (first && first.role !== "user")
    thread.gap(first.loc, {
      en: "no prompt comes before the first reply or result",
      zh: "第一条回复或结果之前没有提问",
    });
}
