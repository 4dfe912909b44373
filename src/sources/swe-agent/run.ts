import { asCount, asName, asObject, asObjects, asString, type JsonObject, unwrapJson } from "../../base/json.js";
import { type Fate, MALFORMED, MAPPED, REPEATED } from "../../builder/fate.js";
import type { SessionBuilder } from "../../builder/session.js";
import type { InputFile } from "../../input/file.js";
import { documentOf, itemsOf, rootOf } from "../../input/records.js";
import type { Trajectory } from "../../model/metamodel.js";
import type { Loc, Usage } from "../../model/values.js";
import type { ReadContext } from "../contract.js";
import { instanceIn } from "../shared/scores.js";
import { asCost } from "../shared/usage.js";
import { readConversation } from "./conversation.js";
import { RUN_KEYS } from "./keys.js";

/** A status such as `submitted (exit_context)` is a forced exit: the harness submitted what there was. */
function turnEndOf(status: string): Trajectory["turnEndReason"] {
  if (status === "submitted" || /exit_(forfeit|command)\b/.test(status)) return "completed";
  if (/exit_(cost|context|total_execution_time|command_timeout)/.test(status)) return "limit";
  return status.includes("exit") ? "error" : undefined;
}

/** Replays have zeros. From 1.0 on, the agent counts the tokens itself. */
function usageOf({ info, history }: JsonObject): Usage | undefined {
  const stats = asObject(asObject(info).model_stats);
  if (!stats.tokens_sent && !stats.tokens_received) return undefined;
  const estimated = "swe_agent_version" in asObject(info) || asObjects(history).some((entry) => entry.message_type);
  return {
    inputTokens: asCount(stats.tokens_sent),
    outputTokens: asCount(stats.tokens_received),
    estimated: estimated || undefined,
  };
}

function readRun(session: SessionBuilder, run: JsonObject, loc: Loc): Fate {
  const { main } = session;
  const info = asObject(run.info);
  const settings = asObject(asObject(unwrapJson(run.replay_config)).agent);
  const model = asName(asObject(settings.model).name);
  main.model = model === "replay" ? undefined : model;
  main.name = asName(asObjects(run.history)[0]?.agent);
  main.statement = { loc, totals: [{ usage: usageOf(run), cost: asCost(asObject(info.model_stats).instance_cost) }] };
  session.producerVersion = asName(info.swe_agent_version);
  session.facts.cwd = asName(asObject(unwrapJson(asObjects(run.trajectory)[0]?.state)).working_dir);
  readConversation(session, run, settings, loc);
  if (main.messages.length > 0 && asObjects(run.history).length === 0)
    session.lose("Message", loc, {
      en: "the run has no `history`, and so no prompts; bring the file as the agent wrote it",
      zh: "这条轨迹没有 `history`，因此没有提问；请提供智能体原样写出的文件",
    });
  const { exit_status, submission, model_stats } = info;
  main.turnEnd = turnEndOf(asString(exit_status) ?? "") ?? main.turnEnd;
  // The file is saved after each step, and gets its status at the end.
  main.awaitsEnd = run.info !== undefined && !exit_status;
  if (run.info) main.attributes = { exit_status, submission, model_stats };
  const lists = [run.history, run.trajectory].filter((list) => list !== undefined);
  return lists.length > 0 && lists.every(Array.isArray) ? MAPPED : MALFORMED;
}

/** The file's one run, or each attempt of a retry agent. The top level then repeats the chosen attempt. */
export function* readRuns(file: InputFile, context: ReadContext): Iterable<SessionBuilder> {
  const root = { value: documentOf(file), loc: rootOf(file) };
  const { attempts: listed, info } = asObject(root.value);
  const attempts = itemsOf(listed, root.loc, "attempts");
  const chosen = asCount(asObject(info).best_attempt_idx);
  for (const [index, record] of (attempts.length > 0 ? attempts : [root]).entries()) {
    const session = context.session(record.loc);
    session.nameAfter(record === root ? file.stem : `${file.stem}.attempt-${index}`);
    // Since 1.0, the folder of a run has the id of its problem too, whatever form that has.
    session.facts.task = file.stem === file.folders[0] ? file.stem : instanceIn(file);
    session.read([record], (run, loc) => readRun(session, run, loc), RUN_KEYS);
    if (record !== root && chosen !== undefined) {
      session.main.attributes = { ...session.main.attributes, best_attempt: index === chosen };
      if (index === chosen) session.account(root.loc, REPEATED);
    }
    yield session;
  }
}
