// Where a log shows less than its run did.
import type { Wording } from "../base/languages.js";
import type { Run } from "../model/run/run.js";

export const PARTIAL: Wording = { en: "the log was read only in part", zh: "日志只读取了一部分" };

export const isPartial = ({ model }: Run): boolean => model.provenance.verdict !== "ok";

/** Why the run may have done more than the log shows. */
export function gapIn(run: Run): Wording | undefined {
  if (isPartial(run)) return PARTIAL;
  const links = run.model.trajectories.flatMap(({ subagentLinks }) => subagentLinks);
  const lacksSubagent = links.some(({ granularity, inherited }) => granularity !== "transcript" && !inherited);
  return lacksSubagent ? { en: "the log lacks a subagent's work", zh: "日志缺少某个子智能体的工作记录" } : undefined;
}
