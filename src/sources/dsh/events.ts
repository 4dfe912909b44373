// The events of one log, as one thread.
import { asArray, asName, asObject, asObjects, asString, type JsonObject, lookUp } from "../../base/json.js";
import { type Fate, MALFORMED, MAPPED, noise, noiseAmong, REPEATED } from "../../builder/fate.js";
import { splitContent } from "../../builder/results.js";
import type { SessionBuilder } from "../../builder/session.js";
import type { At, Thread } from "../../builder/thread.js";
import type { Message } from "../../model/metamodel.js";
import { blocksOf, resultOf, usageOf } from "./content.js";
import { type Node, replaces, VisibleMessages } from "./surface.js";

const otherFate = noiseAmong(
  `agent-preset/selected agent/inbox/spliced approval/asked approval/decided approval/policy command/done command/run
  compaction/end compaction/prune compaction/start deliverables/presented feedback/message-delete feedback/message-put
  feedback/record goal/change hook/invoked hook/result image/offload job/registered job/settled llm/retry
  llm/retry-started model/selection permission/preset plan/mode reasoning-chunks request/context sandbox/mode
  schedule/change session-log-deepseek/delivery-accepted session/end-seed session/title-llm-request step/end step/start
  subagent-name/bound subagent/model-selection-policy team/member team/message/delivered team/message/queued team/task
  text-chunks todo/write tool-call-chunks tool-workflow/agent-end tool-workflow/agent-start tool-workflow/run-end
  tool-workflow/run-start tool/code-dispatch tool/code-dispatch-start tool/ptc-dispatch tool/ptc-dispatch-start
  web/deepseek-search-llm-request working-directory/change workspace/changes`.split(/\s+/),
);

const TURN_ENDS: Readonly<Record<string, Thread["turnEnd"]>> = {
  completed: "completed",
  aborted: "interrupted",
  interrupted: "interrupted",
  error: "error",
  "max-tokens": "limit",
};

type AddMessage = (message: JsonObject, node: Node, replaced: readonly Node[]) => Message | undefined;

export class Events {
  /** The subagents that this log lists as its own, by id. */
  readonly catalog = new Map<string, At>();
  readonly #visible = new VisibleMessages();
  #config: JsonObject = {};
  #system = "";
  /** From format 3 on, the event that holds the system prompt. Later system messages are sent where they stand. */
  #promptNode: Node | undefined;
  /** What the stream of the current request has said. */
  #stream: { usage?: unknown; finish?: unknown } = {};
  #prompted = false;
  #awaitsCheckpoint = false;

  constructor(
    readonly session: SessionBuilder,
    readonly thread: Thread,
  ) {}

  read(event: JsonObject, seq: number, at: At): Fate {
    const data = asObject(event.data);
    switch (event.type) {
      case "user/message":
      case "steering/message":
        return this.#message(event, seq, (message) => this.#user(message, at));
      case "system/message":
      case "developer/message":
        return this.#message(event, seq, ({ content }, node, replaced) => {
          const blocks = blocksOf(content);
          const prompt = this.#promptNode;
          const isPrompt = event.type === "system/message" && (!prompt || replaced.includes(prompt));
          if (isPrompt) this.#promptNode = node;
          if (!blocks.some(Boolean) && !(isPrompt && prompt?.message)) return undefined;
          return this.thread[isPrompt ? "systemPrompt" : "system"](at, blocks);
        });
      case "assistant/message":
        return this.#message(event, seq, (message) => this.#reply(message, data, at));
      case "assistant/chunk":
        this.#chunk(asObject(data.chunk), at);
        return noise(event.type);
      case "assistant/attempt":
        this.#replay(data.stream);
        this.#discard(at);
        return MAPPED;
      case "tool/call":
        return this.thread.openCall(asName(data.callId)) ? REPEATED : this.#callWithoutReply(data, at);
      case "tool/result":
        return this.#result(event, seq, at);
      case "request/header":
        return this.#header(asObject(data.header), at);
      case "compaction/summary":
        return this.#compaction(data, at);
      case "turn/start":
        this.#prompted = false;
        this.thread.turnEnd = undefined;
        this.thread.awaitsEnd = true;
        return MAPPED;
      case "turn/end":
        return this.#endTurn(asObject(data.reason), at);
      case "session/title":
        if (this.thread === this.session.main) this.session.facts.title = asName(data.title);
        return MAPPED;
      case "subagent/descriptor":
        if (this.thread.origin === "subagent") this.thread.name = asName(data.label);
        return MAPPED;
      case "subagent/catalog":
        if (typeof data.childId === "string" && data.mode !== "external") this.catalog.set(data.childId, at);
        return MAPPED;
      default:
        return otherFate(event.type);
    }
  }

  #message(event: JsonObject, seq: number, add: AddMessage): Fate {
    const message = asObject(asObject(event.data).message ?? event.data);
    if (!Array.isArray(message.content)) return MALFORMED;
    const node: Node = { seq };
    const replaced = this.#visible.show(event, node);
    for (const { message: old } of replaced) if (old && old.purpose !== "system-prompt") this.thread.drop([old]);
    node.message = add(message, node, replaced);
    if (node.message?.purpose === "summary" && replaced.length > 0) this.#placeSummary(node.message);
    return MAPPED;
  }

  /** A summary is sent in place of what it replaces, which need not be the oldest messages. */
  #placeSummary(summary: Message): void {
    const visible = this.#visible.messages;
    const comesFirst = visible.find(({ purpose }) => purpose !== "system-prompt") === summary;
    const latest = this.thread.compactions.at(-1);
    if (latest) latest.details.kept = visible.filter((message) => message !== summary || !comesFirst);
  }

  #user({ content, source }: JsonObject, at: At): Message {
    const { kind, plugin } = asObject(source);
    const blocks = blocksOf(content);
    if (kind === "compact-checkpoint" || plugin === "compact") {
      if (!this.#awaitsCheckpoint) this.thread.compaction(at, { semantics: "summary", medium: "inline" });
      this.#awaitsCheckpoint = false;
      return this.thread.summary(at, blocks);
    }
    if (kind !== "user") return this.thread.injected(at, blocks, kind === "goal" ? "task" : undefined);
    const queued = this.#prompted;
    this.#prompted = true;
    return this.thread.prompt(at, blocks, { queued });
  }

  #reply({ content, source }: JsonObject, data: JsonObject, at: At): Message {
    this.#replay(data.stream);
    const { usage, finish } = this.#stream;
    this.#stream = {};
    return this.thread.reply(at, {
      parts: blocksOf(content),
      model: asName(asObject(source).model ?? this.#config.model),
      effort: asName(this.#config.reasoningEffort),
      usage: usageOf(data.usage ?? usage),
      stopReason: data.interrupted === true ? "aborted" : finish,
    });
  }

  #replay(stream: unknown): void {
    for (const { chunk } of asObjects(stream)) this.#note(asObject(chunk));
  }

  #note({ type, usage, reason }: JsonObject): void {
    if (type === "usage") this.#stream.usage = usage;
    if (type === "finish") this.#stream.finish = asObject(reason).kind;
  }

  #chunk(chunk: JsonObject, at: At): void {
    this.#note(chunk);
    if (this.#stream.finish === "error") this.#discard(at);
  }

  /** A request that left no reply may still have been paid for. */
  #discard(at: At): void {
    this.thread.sideCall(at, "discarded", usageOf(this.#stream.usage), asName(this.#config.model));
    this.#stream = {};
  }

  #callWithoutReply({ callId, name, arguments: args }: JsonObject, at: At): Fate {
    if (asName(name) === undefined) return MALFORMED;
    this.thread.reply(at, { parts: blocksOf([{ type: "tool-call", id: callId, name, arguments: args }]) });
    this.session.lose("Message", at.loc, {
      en: "the reply that made a tool call is missing",
      zh: "缺少发起某次工具调用的回复",
    });
    return MAPPED;
  }

  #result(event: JsonObject, seq: number, at: At): Fate {
    const { thread } = this;
    const result = resultOf(asObject(event.data));
    if (!result) return MALFORMED;
    const node: Node = { seq };
    const original = this.#visible.show(event, node)[0]?.message;
    if (!replaces(event)) {
      thread.result(at, result);
      node.message = thread.messages.at(-1);
      return MAPPED;
    }
    // A shortened copy of an earlier result, which stays whole in the thread.
    node.message = original;
    if (original?.parts[0]) thread.prune(original.parts[0], splitContent(result.content).content);
    const latest = thread.compactions.at(-1);
    if (!original)
      thread.compaction(at, {
        semantics: "prune",
        lost: { en: "a pruned result's original is missing", zh: "缺少某个被裁剪结果的原文" },
      });
    else if (latest?.details.semantics !== "prune" || latest.atSeq !== thread.messages.length)
      thread.compaction(at, { semantics: "prune", medium: "inline" });
    return MAPPED;
  }

  #header({ config, system, tools }: JsonObject, at: At): Fate {
    this.#config = asObject(config);
    for (const tool of asObjects(tools)) this.session.declareTool(at.loc, tool.name, tool.parameters, tool.description);
    const prompt = asString(system) ?? "";
    if (prompt !== this.#system) this.thread.systemPrompt(at, prompt);
    this.#system = prompt;
    return MAPPED;
  }

  /** The summary itself comes next, as the model saw it, in a `user/message`. */
  #compaction(data: JsonObject, at: At): Fate {
    if (asArray(data.summary).length === 0) return MALFORMED;
    this.thread.sideCall(at, "compaction", usageOf(data.usage), asName(data.model));
    const trigger = data.sourceCommandId === undefined ? "auto" : "manual";
    this.thread.compaction(at, {
      semantics: "summary",
      medium: "inline",
      trigger,
      ...this.#visible.removeSummarised(data.shadowedSeqs),
    });
    this.#awaitsCheckpoint = true;
    return MAPPED;
  }

  #endTurn({ kind, reason }: JsonObject, at: At): Fate {
    this.#discard(at);
    if (kind === "aborted" && (asObject(reason).kind ?? "user") === "user") this.thread.interrupt();
    this.thread.turnEnd = lookUp(TURN_ENDS, kind);
    this.thread.awaitsEnd = false;
    return MAPPED;
  }
}
