// One simulation, as the agent took part in it.
import { asArray, asName, asNumber, asObject, asString, type JsonObject, lookUp } from "../../base/json.js";
import { type Fate, MALFORMED, MAPPED } from "../../builder/fate.js";
import { markInexact } from "../../builder/parts.js";
import { Sequence } from "../../builder/sequence.js";
import type { SessionBuilder } from "../../builder/session.js";
import type { Thread } from "../../builder/thread.js";
import { fromIso } from "../../builder/time.js";
import { itemsOf } from "../../input/records.js";
import { isPrompt } from "../../model/messages.js";
import type { Scored } from "../../model/scored.js";
import { type Loc, within } from "../../model/values.js";
import { otherFields } from "../shared/runs.js";
import { domainIn, rewardOutcome } from "../shared/scores.js";
import { MESSAGE } from "./keys.js";
import { addMessage, type Place } from "./messages.js";

/** What a results file says of all its simulations. */
export interface Settings {
  readonly agent: JsonObject;
  readonly environment: JsonObject;
  readonly tasks: ReadonlyMap<string | undefined, { readonly task: JsonObject; readonly index: number }>;
  readonly loc: Loc;
}

const ENDINGS: Readonly<Record<string, Thread["turnEnd"]>> = {
  user_stop: "completed",
  agent_stop: "completed",
  max_steps: "limit",
  timeout: "limit",
  too_many_errors: "limit",
  context_window_exceeded: "limit",
  agent_error: "error",
  user_error: "error",
  infrastructure_error: "error",
  unexpected_error: "error",
};

/** Before this day, tau2 showed its greeting to the simulated user alone. No field changed with it. */
const GREETING_SENT_SINCE = "2025-11-10";

export const isVoice = ({ ticks }: JsonObject): boolean => asArray(ticks).length > 0;

/** The policy is the only part of the system prompt that the log holds. */
function addPolicy({ main }: SessionBuilder, { policy }: JsonObject, loc: Loc, settings: Settings): void {
  const content = asName(policy) ?? asName(settings.environment.policy);
  const holder = asName(policy) ? loc : within(settings.loc, "info", "environment_info");
  if (content) markInexact(main.systemPrompt({ loc: within(holder, "policy") }, content));
}

function addMessages(session: SessionBuilder, simulation: JsonObject, loc: Loc, task: JsonObject): void {
  const { messages, termination_reason, start_time, mode } = simulation;
  const given = asArray(asObject(task.initial_state).message_history);
  const records = itemsOf(messages, loc, "messages");
  const history = new Set(asArray(messages).slice(0, given.length));
  const placeOf = (message: JsonObject): Place => ({
    isFirst: message === records[0]?.value,
    isGiven: history.has(message),
    endsRun: message === records.at(-1)?.value && termination_reason === "user_stop",
    sendsGreeting: mode !== undefined || (asString(start_time) ?? "") >= GREETING_SENT_SINCE,
  });
  const sequence = new Sequence(session.main, "turn_idx");
  session.read(
    records,
    (message, at) => {
      sequence.add(message.turn_idx, at);
      return addMessage(session, message, at, placeOf(message));
    },
    MESSAGE,
  );
  sequence.finish(0);
}

function scoreOf(simulation: JsonObject, loc: Loc, { environment }: Settings): Scored {
  const { task_id, reward_info, termination_reason } = simulation;
  // tau2 leaves such a simulation out of its own figures.
  const reward = termination_reason === "infrastructure_error" ? undefined : asNumber(asObject(reward_info).reward);
  return {
    benchmark: asName(environment.domain_name) ?? domainIn(simulation.policy),
    task: asName(task_id),
    outcome: rewardOutcome(reward, within(loc, "reward_info", "reward")),
  };
}

export function readSimulation(session: SessionBuilder, simulation: JsonObject, loc: Loc, settings: Settings): Fate {
  const { main } = session;
  const { agent, environment, tasks } = settings;
  const { task = {}, index = 0 } = tasks.get(asName(simulation.task_id)) ?? {};
  const ending = lookUp(ENDINGS, simulation.termination_reason);
  session.id = asName(simulation.id);
  session.facts.startedAt = fromIso(simulation.start_time);
  Object.assign(session.facts, scoreOf(simulation, loc, settings));
  main.model = asName(agent.llm);
  main.name = asName(agent.implementation);
  const fields = { domain_name: environment.domain_name ?? null, ...simulation };
  main.attributes = otherFields(fields, ["id", "messages", "ticks", "policy"]);
  if (isVoice(simulation)) {
    session.lose("Message", loc, {
      en: "this is a voice simulation, whose ticks are not read as turns",
      zh: "这是语音模拟，其中的 tick 不会作为轮次读取",
    });
    return MAPPED;
  }
  // A simulation that crashed is saved without its messages.
  if (asArray(simulation.messages).length === 0) return ending === "error" ? MAPPED : MALFORMED;

  for (const tool of Object.values(asObject(environment.tool_defs)).map(asObject))
    session.declareTool(within(settings.loc, "info", "environment_info"), tool.name, tool.params, tool.doc);
  addPolicy(session, simulation, loc, settings);
  const ticket = main.name === "llm_agent_solo" && asName(task.ticket);
  if (ticket) main.injected({ loc: within(settings.loc, "tasks", index, "ticket") }, ticket, "task");
  addMessages(session, simulation, loc, task);
  // These agents answer a system prompt that holds the ticket, or the task's solution.
  if (ticket || main.name === "llm_agent_gt") markInexact(main.messages.find(isPrompt));
  main.turnEnd = ending;
  main.awaitsEnd = !simulation.termination_reason;
  return simulation.task_id === undefined ? MALFORMED : MAPPED;
}
