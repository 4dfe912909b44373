import { isPrompt, textOf } from "../model/messages.js";
import type { Thread } from "./thread.js";

/** The marks of tau-bench, and of the benchmarks that follow it. Their runs are kept in any format. */
const CLOSING_MARK = /###(?:STOP|TRANSFER|OUT-OF-SCOPE)###/;

/** A simulated user's last word tells the harness to stop. The model is never sent it, so it opens no turn. */
export function readClosingWord(thread: Thread): void {
  const last = thread.messages.at(-1);
  if (!last || !isPrompt(last) || !CLOSING_MARK.test(textOf(last))) return;
  if (!thread.messages.some(({ author }) => author === "model")) return;
  Object.assign(last, { author: "harness", purpose: undefined, sent: false });
  thread.turnEnd ??= "completed";
}
