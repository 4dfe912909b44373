import { asName, asObject, asString, type JsonObject } from "../../base/json.js";
import { type Fate, MALFORMED, MAPPED, unknown } from "../../builder/fate.js";
import { callsIn } from "../../builder/parts.js";
import type { SessionBuilder } from "../../builder/session.js";
import type { At, Thread } from "../../builder/thread.js";
import { fromEpochSeconds } from "../../builder/time.js";
import type { Message, Part, Trajectory } from "../../model/metamodel.js";
import type { Loc } from "../../model/values.js";
import { openAiContent } from "../shared/openai.js";
import { type Delimiters, namesSubmission } from "./actions.js";
import { outcomeOf } from "./outcomes.js";
import { chatReply, plainText, refusedReply, responseReply, statedCalls } from "./replies.js";

/** Any other status is the name of the exception that ended the run. */
export function turnEndOf(status: unknown): Trajectory["turnEndReason"] {
  if (asName(status) === undefined) return undefined;
  if (status === "Submitted") return "completed";
  if (status === "LimitsExceeded" || status === "TimeExceeded" || status === "ContextWindowExceededError")
    return "limit";
  return status === "KeyboardInterrupt" ? "interrupted" : "error";
}

const submits = (call: Part): boolean => namesSubmission(asString(asObject(call.arguments).command) ?? "");

/** The messages of one run, in either version. */
export class Conversation {
  readonly #thread: Thread;
  #prompted = false;
  /** The calls of the latest reply that have no result yet. */
  #waiting = new Map<string | undefined, Part>();

  constructor(
    readonly session: SessionBuilder,
    readonly delimiters: Delimiters,
  ) {
    this.#thread = session.main;
  }

  message(message: JsonObject, loc: Loc): Fate {
    const at = { loc, timestamp: fromEpochSeconds(asObject(message.extra).timestamp ?? message.timestamp) };
    const { role } = message;
    if (message.object === "response") {
      if (!Array.isArray(message.output)) return MALFORMED;
      this.#await(this.#thread.reply(at, responseReply(message)));
    } else if (message.type === "function_call_output") this.#result(at, message, message.call_id, message.output);
    else if (role !== undefined && message.content === undefined && !message.tool_calls) return MALFORMED;
    else if (role === "assistant") this.#await(this.#thread.reply(at, chatReply(message, this.delimiters)));
    else if (role === "system") this.#thread.system(at, openAiContent(message.content));
    else if (role === "tool") this.#result(at, message, message.tool_call_id, message.content);
    else if (role === "user") this.#user(at, message);
    else if (role === "exit") this.#exit(at, message);
    else return unknown(role, "role");
    return MAPPED;
  }

  #await({ parts }: Message): void {
    this.#waiting = new Map(callsIn(parts).map((call) => [call.id, call]));
  }

  /** The agent never answers the calls that were waiting when it was stopped. */
  #stopWaiting(): void {
    for (const call of this.#waiting.values()) call.expectsResult = false;
    this.#waiting.clear();
  }

  /** A submission stops the commands. The interactive agent then pads each result as not executed, even the submitter's. */
  #clearSubmitter(): void {
    const { messages } = this.#thread;
    const parts = messages
      .slice(messages.findLastIndex(({ role }) => role === "assistant"))
      .flatMap((each) => each.parts);
    const padded = parts.find(({ failure }) => failure === "cancelled");
    if (padded && callsIn(parts).some((call) => call.id === padded.call && submits(call)))
      Object.assign(padded, { isError: false, failure: undefined, exitCode: undefined });
  }

  #result(at: At, message: JsonObject, callId: unknown, content: unknown): Part {
    const extra = asObject(message.extra);
    const shown = plainText(content);
    const result = this.#thread.result(at, {
      callId,
      content: openAiContent(content),
      ...outcomeOf(extra, shown),
      truncated: shown.includes("</output_head>") && shown.includes("<elided_chars>"),
    });
    if (result.truncated && extra.raw_output) result.attributes = { raw_output: extra.raw_output };
    this.#waiting.delete(result.call);
    return result;
  }

  #user(at: At, message: JsonObject): void {
    const thread = this.#thread;
    const { interrupt_type: kind, returncode } = asObject(message.extra);
    const content = openAiContent(message.content);
    const words = plainText(message.content);
    const typed = statedCalls(message);
    this.#refused(at, asObject(message.extra));
    if (!this.#prompted && this.#waiting.size === 0) {
      thread.prompt(at, content);
      this.#prompted = true;
    } else if (kind === "UserNewTask" || words.startsWith("The user added a new task")) {
      this.#clearSubmitter();
      this.#stopWaiting();
      thread.prompt(at, content);
    } else if (kind === "UserInterruption" || words.startsWith("Interrupted by user")) {
      this.#stopWaiting();
      thread.injected(at, content, "interruption");
    } else if (typed.length > 0) {
      // The model is told in the user's role what the person ran.
      thread.injected(at, content);
      const command = thread.madeUp(at, typed, "command");
      command.sent = true;
      this.#await(command);
    } else if (kind !== "FormatError" && (this.#waiting.size > 0 || returncode !== undefined)) {
      // A bare list has no exit status. A submission is the one output that comes without an observation's wrapping.
      if ([...this.#waiting.values()].some(submits) && /^(diff --git |$)/.test(words)) thread.turnEnd = "completed";
      const result = this.#result(at, message, undefined, message.content);
      if (kind === "UserRejection" || /^Commands? not executed/.test(words)) result.failure = "refused";
    } else {
      if (words.startsWith("<returncode>")) {
        const lack = {
          en: "a command's output follows a reply in which no command was found",
          zh: "有命令输出跟在一条找不到命令的回复之后",
        };
        this.session.lose("Part", at.loc, lack, { minor: true });
      }
      thread.injected(at, content);
    }
  }

  /** A reply with a format error is kept only inside the complaint about it, and the model never sees it again. */
  #refused(at: At, extra: JsonObject): void {
    const reply = refusedReply(extra, this.delimiters);
    if (reply.parts?.some(Boolean)) {
      const { parts } = this.#thread.reply({ ...at, abandoned: true }, reply);
      for (const call of callsIn(parts)) call.expectsResult = false;
    } else if (typeof extra.response === "string")
      this.session.lose("Message", at.loc, {
        en: "a refused reply was saved as Python's text of it, which is not read",
        zh: "有一条被拒绝的回复保存成了 Python 对象的文本形式，无法读取",
      });
    else this.#thread.sideCall(at, "discarded", reply.usage, reply.model);
  }

  /** A submission is the output of the command that submitted, without its first line. */
  #exit(at: At, message: JsonObject): void {
    const turnEnd = turnEndOf(asObject(message.extra).exit_status);
    if (turnEnd === "completed") this.#clearSubmitter();
    const waiting = turnEnd === "completed" ? [...this.#waiting.values()] : [];
    const submitter = waiting.find(submits) ?? waiting.at(-1);
    const first = this.#thread.messages.length;
    if (submitter) this.#result(at, message, submitter.callId, message.content);
    else this.#thread.injected(at, openAiContent(message.content), turnEnd === "error" ? "error" : undefined);
    for (const closing of this.#thread.messages.slice(first)) closing.sent = false;
    this.#stopWaiting();
    this.#thread.turnEnd = turnEnd;
  }
}
