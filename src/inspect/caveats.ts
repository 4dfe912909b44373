// What a session may lack, though that does not change its verdict.
import { type Wording, worded, wordingOf } from "../base/languages.js";
import type { Model } from "../model/document.js";
import type { Reason } from "./verdict.js";

const ONLY_A_SUBAGENT: Wording = {
  en: "This is only a subagent's work. The main file of the session that started it is not in the input.",
  zh: "这只是一个子智能体的记录，输入中没有启动它的那个会话的主文件。",
};

/** Where it is not the one file that was asked for, a loss says so. */
const isSubagentAlone = ({ agents, losses }: Model): boolean =>
  agents[0]?.origin === "subagent" && !losses.some((loss) => loss.class === "Trajectory");

export function caveatsOf(model: Model): Reason[] {
  const caveats = [wordingOf(model.provenance, "caveat"), isSubagentAlone(model) && ONLY_A_SUBAGENT];
  return caveats.flatMap((caveat) => (caveat ? { code: "caveat", ...worded("message", caveat) } : []));
}
