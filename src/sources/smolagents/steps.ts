// The steps of an agent's memory, which have no field for their type.
import { asArray, asContent, asCount, asObject, asString, isAbsent, type JsonObject } from "../../base/json.js";
import { type Fate, MALFORMED, MAPPED, REPEATED, unknown } from "../../builder/fate.js";
import { callsIn, markInexact, text } from "../../builder/parts.js";
import type { SessionBuilder } from "../../builder/session.js";
import type { At, Thread } from "../../builder/thread.js";
import { fromEpochSeconds } from "../../builder/time.js";
import type { InputRecord } from "../../input/json-lines.js";
import type { Message, Part } from "../../model/metamodel.js";
import type { Loc } from "../../model/values.js";
import { hasKeys } from "../contract.js";
import { openAiContent } from "../shared/openai.js";
import { STEP } from "./keys.js";
import { addOutcome, errorOf, imagesOf } from "./outcome.js";
import { replyOf, usageOf } from "./reply.js";
import { Requests, requestOf } from "./requests.js";

const MANAGED_TASK = /^You're a helpful agent named '([^'\n]+)'\.\nYou have been submitted this task by your manager/;

export function kindOf(step: JsonObject): "action" | "plan" | "task" | "system" | undefined {
  if (hasKeys(step, "tool_calls") || hasKeys(step, "observations")) return "action";
  if (hasKeys(step, "plan")) return "plan";
  if (hasKeys(step, "task")) return "task";
  return hasKeys(step, "system_prompt") ? "system" : undefined;
}

function placeOf(step: JsonObject, loc: Loc, end: "start_time" | "end_time"): At {
  return { loc, timestamp: fromEpochSeconds(asObject(step.timing ?? step)[end]) };
}

/** For the releases that have no `is_final_answer`. */
const givesAnswer = ({ toolName, arguments: code }: Part): boolean =>
  toolName === "final_answer" || (toolName === "python_interpreter" && /\bfinal_answer\(/.test(asString(code) ?? ""));

class Steps {
  readonly #thread: Thread;
  readonly #requests: Requests;
  #last: { readonly number?: number; readonly start?: string } = {};

  constructor(thread: Thread, requests: Requests) {
    this.#thread = thread;
    this.#requests = requests;
  }

  add(step: JsonObject, loc: Loc): Fate {
    const kind = kindOf(step);
    if (kind === "action") return this.#action(step, loc);
    if (kind === "task") return this.#task(step, loc);
    if (kind === "plan") return this.#plan(step, loc);
    if (kind === undefined) return unknown("step");
    this.#requests.setSystemPrompt(step.system_prompt, loc);
    return MAPPED;
  }

  #task({ task, task_images }: JsonObject, loc: Loc): Fate {
    if (typeof task !== "string") return MALFORMED;
    const thread = this.#thread;
    const [content, name] = [[text(task), ...imagesOf(task_images)], MANAGED_TASK.exec(task)?.[1]];
    this.#requests.expect("user", name ? thread.injected({ loc }, content, "task") : thread.prompt({ loc }, content));
    thread.name ??= name;
    thread.stated = undefined;
    this.#last = { number: 0 };
    return MAPPED;
  }

  /** A plan answers a prompt of its own. smolagents puts it into a frame, and that into the conversation. */
  #plan(step: JsonObject, loc: Loc): Fate {
    const at = placeOf(step, loc, "start_time");
    const plan = this.#thread.madeUp(at, [text(step.facts), text(step.plan)]);
    plan.sent = true;
    this.#requests.expect("assistant", plan);
    const usage = usageOf(step);
    this.#thread.sideCall(at, "other", usage);
    if (usage.inputTokens === undefined) this.#thread.lacksCalls = true;
    return typeof step.plan === "string" ? MAPPED : MALFORMED;
  }

  #action(step: JsonObject, loc: Loc): Fate {
    const thread = this.#thread;
    const [at, number, last] = [placeOf(step, loc, "start_time"), asCount(step.step_number ?? step.step), this.#last];
    // A streamed run yields its last step twice when it runs out of steps.
    if (at.timestamp !== undefined && at.timestamp === last.start && number === last.number) return REPEATED;
    if (number !== undefined && number > (last.number ?? 0) + 1)
      thread.gap(loc, { en: `it is step ${number} of its task`, zh: `它已是所在任务的第 ${number} 步` });
    this.#last = { number, start: at.timestamp };
    thread.stated = undefined;
    if (asObject(step.error).type === "AgentMaxStepsError") {
      this.#forcedAnswer(step, at);
      return MAPPED;
    }

    const isAsSent = this.#requests.apply(requestOf(step, loc));
    const written = replyOf(step);
    const hasReply = !isAbsent(step.model_output_message) || written.parts?.some(Boolean);
    const reply = hasReply ? thread.reply(at, written) : undefined;
    if (!isAsSent) markInexact(reply);
    this.#requests.expect("assistant", reply);
    this.#requests.expect("outcome", addOutcome(thread, step, placeOf(step, loc, "end_time"), reply));
    this.#end(step, reply);
    const isWhole =
      Array.isArray(step.tool_calls ?? []) && callsIn(reply?.parts ?? []).every(({ toolName }) => toolName);
    return isWhole ? MAPPED : MALFORMED;
  }

  #end(step: JsonObject, reply: Message | undefined): void {
    const isFinal = step.is_final_answer ?? (errorOf(step) === undefined && reply?.parts.some(givesAnswer));
    this.#thread.awaitsEnd = step.is_final_answer === false;
    if (!reply) this.#thread.turnEnd = "error";
    else if (isFinal === true) {
      this.#thread.turnEnd = "completed";
      this.#thread.stated = { finalResponse: asContent(step.action_output ?? step.observations) };
    }
  }

  /** Out of steps, smolagents asks for an answer with a prompt that it does not log, and never sends that answer. */
  #forcedAnswer(step: JsonObject, at: At): void {
    const { action_output: answer } = step;
    const parts = asArray(answer).some((block) => asObject(block).type === "text") ? openAiContent(answer) : undefined;
    // It writes a list of blocks itself, where that request failed.
    if (parts && !step.token_usage) this.#thread.madeUp(at, parts, "error");
    else {
      const reply = this.#thread.reply(at, { parts: parts ?? [text(asContent(answer))], usage: usageOf(step) });
      markInexact(reply);
      this.#requests.expect("assistant", reply);
    }
    this.#thread.turnEnd = "limit";
  }
}

export function readSteps(session: SessionBuilder, records: Iterable<InputRecord>): void {
  const steps = new Steps(session.main, new Requests(session.main));
  session.read(records, (step, loc) => steps.add(step, loc), STEP);
}
