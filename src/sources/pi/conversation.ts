// Messages by role, as pi and the programs that are built on it write them.
import {
  asArray,
  asBoolean,
  asCount,
  asName,
  asNumber,
  asObject,
  asObjects,
  asString,
  type JsonObject,
} from "../../base/json.js";
import { type Fate, MALFORMED, MAPPED, unknown } from "../../builder/fate.js";
import { text } from "../../builder/parts.js";
import type { Result } from "../../builder/results.js";
import type { SessionBuilder } from "../../builder/session.js";
import type { At, Compaction, Thread } from "../../builder/thread.js";
import { fromEpochMs } from "../../builder/time.js";
import { itemsOf } from "../../input/records.js";
import { hasContent, messageText } from "../shared/content.js";
import { billed } from "../shared/usage.js";
import { blocksOf, usageOf } from "./blocks.js";
import { MESSAGE } from "./keys.js";

/** Where a program that is built on pi differs from it. */
export interface Dialect {
  /** The message as pi would have written it. */
  translate?(message: JsonObject): JsonObject;
  /** Reads a message that only this program writes. Undefined leaves it to the common reader. */
  message?(message: JsonObject, at: At, thread: Thread): Fate | undefined;
  /** What a result's details say of how it ended. */
  outcome?(message: JsonObject): Partial<Result>;
}

const EXIT_FOOTER = /(?:^|\n)Command exited with code (\d{1,10})$/;

/** The shell tools give an exit code only in the last line of a failure. */
function exitCodeOf(result: JsonObject): number | undefined {
  const isShell = result.toolName === "bash" || result.toolName === "powershell";
  return isShell && result.isError === true ? asCount(EXIT_FOOTER.exec(messageText(result))?.[1]) : undefined;
}

const FAST_ROUTE = /[-:]fast$/;

export class Conversation {
  /** A summary is written by the model in use, and does not name it. */
  latestModel: string | undefined;
  constructor(
    readonly session: SessionBuilder,
    readonly thread: Thread,
    readonly dialect: Dialect = {},
  ) {}

  read(written: JsonObject, place: At, effort?: string): Fate {
    const message = this.dialect.translate?.(written) ?? written;
    this.session.checkKeys(message, place.loc, MESSAGE);
    const at = { ...place, timestamp: place.timestamp ?? fromEpochMs(message.timestamp) };
    const { role } = message;
    const needsContent = role === "user" || role === "assistant" || role === "toolResult";
    if (role === undefined || (needsContent && !hasContent(message))) return MALFORMED;
    return this.dialect.message?.(message, at, this.thread) ?? this.#byRole(message, at, effort);
  }

  /** Text that an extension put into the context, or a summary of a branch that was left. */
  inject(holder: JsonObject, at: At): Fate {
    const content = asString(holder.summary) ?? (hasContent(holder) ? blocksOf(holder) : undefined);
    if (content === undefined) return MALFORMED;
    const { customType } = holder;
    this.thread.injected(at, content).attributes = customType === undefined ? undefined : { customType };
    return MAPPED;
  }

  #byRole(message: JsonObject, at: At, effort: string | undefined): Fate {
    switch (message.role) {
      case "user":
        this.thread.prompt(at, blocksOf(message));
        return MAPPED;
      case "assistant":
        return this.#reply(message, at, effort);
      case "toolResult":
        return this.#result(message, at);
      case "system":
        return this.#system(message, at);
      case "bashExecution":
        return this.#command(message, at);
      case "custom":
      case "hookMessage":
      case "branchSummary":
        return this.inject(message, at);
      case "compactionSummary":
        return this.compact(message, at);
      default:
        return unknown(message.role, "role");
    }
  }

  #reply(message: JsonObject, at: At, effort: string | undefined): Fate {
    const { stopReason, errorMessage } = message;
    const parts = blocksOf(message);
    // `model` is the one that was asked for. A router's name shows its service, and the answer's name does not.
    const model = asName(message.responseModel) ?? asName(message.model);
    const isFast = FAST_ROUTE.test(asName(message.model) ?? "") && !FAST_ROUTE.test(model ?? "");
    const usage = billed(usageOf(message.usage), undefined, isFast ? "fast" : undefined);
    this.thread.model ??= asName(message.model);
    this.latestModel = model;
    if ((stopReason === "error" || stopReason === "aborted") && !parts.some(Boolean)) {
      this.thread.madeUp(at, [text(errorMessage)], stopReason === "error" ? "error" : "interruption").model = model;
      this.thread.sideCall(at, "discarded", usage, model);
    } else {
      this.thread.reply(at, {
        parts,
        model,
        usage,
        stopReason,
        effort: asName(message.thinkingLevel) ?? effort,
        durationMs: asNumber(message.durationMs),
        attributes: errorMessage === undefined ? undefined : { errorMessage },
      });
    }
    if (stopReason === "aborted") this.thread.interrupt();
    return MAPPED;
  }

  #result(message: JsonObject, at: At): Fate {
    const details = asObject(message.details);
    const call = this.thread.openCall(asName(message.toolCallId));
    this.thread.result(at, {
      callId: message.toolCallId,
      toolName: message.toolName,
      content: blocksOf(message),
      isError: asBoolean(message.isError),
      exitCode: exitCodeOf(message),
      attributes: message.nestedCalls === undefined ? undefined : { nestedCalls: message.nestedCalls },
      truncated: asObject(details.truncation).truncated === true,
      durationMs: asNumber(message.durationMs),
      ...this.dialect.outcome?.(message),
    });
    const runs = itemsOf(details.results, at.loc, "message", "details", "results").filter(({ value }) =>
      Array.isArray(asObject(value).messages),
    );
    for (const { value, loc } of runs) {
      this.thread.link(at, {
        kind: "foreground",
        call,
        child: this.#subagent(asObject(value), { loc, inherited: at.inherited }),
      });
    }
    // A result that holds subagents can only restate what their replies cost.
    if (runs.length === 0) this.thread.sideCall(at, "other", usageOf(message.usage));
    return MAPPED;
  }

  /** The subagent extension keeps a child's messages inside the result. */
  #subagent(run: JsonObject, at: At): Thread {
    const child = new Conversation(this.session, this.session.subagent(at.loc), this.dialect);
    child.thread.name = asName(run.agent);
    this.session.read(itemsOf(run.messages, at.loc, "messages"), (message, loc) => child.read(message, { ...at, loc }));
    return child.thread;
  }

  #system(message: JsonObject, at: At): Fate {
    for (const tool of asObjects(message.toolsAdded))
      this.session.declareTool(at.loc, tool.name, tool.parameters, tool.description);
    const blocks = [...blocksOf(message), ...Object.values(asObject(message.sections)).map((section) => text(section))];
    const { toolsRemoved } = message;
    const attributes = asArray(toolsRemoved).length > 0 ? { toolsRemoved } : undefined;
    if (attributes || blocks.some(Boolean)) this.thread.system(at, blocks).attributes = attributes;
    return MAPPED;
  }

  /** A shell command that the user ran, which is no tool call. */
  #command({ command, output, exitCode, cancelled, excludeFromContext }: JsonObject, at: At): Fate {
    if (typeof command !== "string") return MALFORMED;
    const message = this.thread.injected(at, [text(command), text(output)], "command");
    message.attributes = { exitCode, cancelled, excludeFromContext };
    return MAPPED;
  }

  /** A compaction, from its entry, its summary or the event that reports it. */
  compact(record: JsonObject, at: At, details?: Pick<Compaction, "kept" | "trigger">): Fate {
    if (typeof record.summary !== "string") return MALFORMED;
    this.thread.compaction(at, {
      semantics: "summary",
      medium: "inline",
      summary: record.summary,
      tokensBefore: asCount(record.tokensBefore),
      tokensAfter: asCount(record.tokensAfter),
      ...details,
    });
    this.thread.sideCall(at, "compaction", usageOf(record.usage), this.latestModel);
    return MAPPED;
  }
}
