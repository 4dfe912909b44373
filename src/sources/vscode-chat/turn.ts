// One request and its response. The rounds are what the model did, one for each call of it.
import { groupBy } from "../../base/collections.js";
import { asArray, asCount, asName, asObject, asObjects, isObject, type JsonObject } from "../../base/json.js";
import { callsIn, jsonCall, reasoning, text } from "../../builder/parts.js";
import { type Result, setOutcome } from "../../builder/results.js";
import type { At, Thread } from "../../builder/thread.js";
import { fromEpochMs } from "../../builder/time.js";
import type { Message, Part } from "../../model/metamodel.js";
import { knownUsage } from "../../model/usage.js";
import { type Loc, within } from "../../model/values.js";
import { type Context, summariesIn } from "./context.js";
import { isInvocation, matchInvocations, outcomeOf, type PanelPart, providerId } from "./invocations.js";
import { joined, type Panel, shownIn } from "./panel.js";
import { endOf, errorOf, isUnderWay, lastUsageOf, metadataOf, modelOf, promptOf } from "./request.js";
import { contentOf } from "./results.js";

export interface TurnInput {
  readonly request: JsonObject;
  readonly at: At;
  readonly resultLoc: Loc;
  readonly panel: Panel;
}

/** A signature that the provider sent as a field of its own was stored as the id, which is otherwise a UUID or a count. */
const signatureOf = ({ encrypted, id }: JsonObject): unknown =>
  encrypted ?? (Number(asName(id)?.length) > 64 ? id : undefined);

export class Turn {
  readonly #input: TurnInput;
  readonly #metadata: JsonObject;
  readonly #end: ReturnType<typeof endOf>;
  readonly #model: string | undefined;
  /** The response's place. Only its rounds have times. */
  readonly #at: At;
  #replies: Message[] = [];
  /** The stored results by call id. Each is taken out when it is read. */
  readonly #results: Map<string, unknown>;
  readonly #answers = new Map<Part, Part>();
  /** The calls that have no stored result, with the ids under which it would be. */
  readonly #unanswered = new Map<Part, string>();

  constructor(
    readonly thread: Thread,
    readonly context: Context,
    input: TurnInput,
  ) {
    this.#input = input;
    this.#metadata = metadataOf(input.request);
    this.#end = endOf(input.request);
    this.#model = modelOf(input.request);
    this.#at = { loc: input.resultLoc, abandoned: input.at.abandoned };
    this.#results = new Map(Object.entries(asObject(this.#metadata.toolCallResults)));
  }

  /** `previous` is the latest turn that was not rewound. */
  write(previous: Turn | undefined): void {
    const { thread, context } = this;
    const { request, panel } = this.#input;
    const stopped = previous && previous.#end === "limit" && !this.#at.abandoned ? previous : undefined;
    const rounds = asArray(this.#metadata.toolCallRounds).map(asObject);
    const summaries = summariesIn(this.#metadata);
    const isCompact = rounds.length === 0 && (this.#metadata.command === "compact" || summaries.length > 0);
    const isPause = rounds.length === 0 && stopped && request.confirmation && this.#end === "completed";
    const due = this.#schedule(isCompact ? [] : summaries, rounds);
    const summarizeAfter = (round: number): void => {
      for (const summary of due.get(round) ?? []) context.summarize(this.#at, summary, "auto");
    };
    const earlierEnd = thread.turnEnd;
    const entries = panel.own.filter(isInvocation);
    if (stopped && rounds.length > 0) this.#resume(stopped, entries.slice(0, stopped.#unanswered.size));
    else if (stopped) stopped.#dropUnanswered();
    context.describeWorkspace(this.#at, this.#metadata.renderedGlobalContext);
    summarizeAfter(-1);
    const firstSeq = this.#prompt(isCompact).seq;
    rounds.forEach((round, index) => {
      this.#round(round, index, index === rounds.length - 1);
      summarizeAfter(index);
    });
    if (rounds.length > 0)
      this.#readMarks(
        this.#replies.flatMap(({ parts }) => callsIn(parts)),
        entries,
      );
    else if (isCompact || isPause) thread.madeUp(this.#at, [text(shownIn(panel.own))], "command");
    else this.#replies = panel.write(thread, this.#at, panel.own, this.#model);
    for (const id of this.#results.keys()) this.#takeResult(id, { callId: providerId(id), unpaired: true });
    panel.writeSubagents(thread, this.#at);
    if (isCompact) for (const summary of summaries) context.summarize(this.#at, summary, "manual");
    this.#countTokens();
    if (stopped && rounds.length > 0) stopped.#dropUnanswered();
    this.#close(firstSeq);
    if (this.#at.abandoned) thread.turnEnd = earlierEnd;
  }

  /** A turn that stops at the limit of rounds leaves its last calls to the next, whose panel may alone show them run. */
  #resume(stopped: Turn, entries: readonly PanelPart[]): void {
    const calls = [...stopped.#unanswered.keys()];
    const shown = matchInvocations(calls, entries);
    for (const [call, storedId] of stopped.#unanswered) {
      const entry = shown.get(call);
      if (this.#answer(call, storedId)) stopped.#unanswered.delete(call);
      else if (entry) this.#input.panel.answer(this.thread, this.#at, entry, call);
    }
    this.#readMarks(calls, entries);
    // A summary that ends with that round stands for its results too.
    this.context.endRound(asObjects(stopped.#metadata.toolCallRounds).at(-1)?.id);
  }

  /**
   * The summaries by the round after which each came in force, or -1 for before the prompt. One is made once the
   * round after its last has overfilled the context. The log does not say when one from the background was put in.
   */
  #schedule(summaries: readonly JsonObject[], rounds: readonly JsonObject[]): Map<number, JsonObject[]> {
    const places = new Map(rounds.map(({ id }, index) => [id, index]));
    const first = this.#input.panel.parts.find(
      (part) => isInvocation(part) || part.value.kind === "progressTaskSerialized",
    );
    const ofEarlierTurns = first && isInvocation(first) ? 0 : -1;
    return groupBy(summaries, ({ toolCallRoundId, source }) => {
      const place = places.get(toolCallRoundId);
      const after = source === "background" ? Infinity : place === undefined ? ofEarlierTurns : place + 1;
      return Math.min(after, rounds.length - 1);
    });
  }

  #prompt(isCommand: boolean): Message {
    const { request, at } = this.#input;
    const blocks = promptOf(request);
    if (request.isSystemInitiated) return this.thread.injected(at, blocks);
    if (!isCommand && !request.confirmation) return this.thread.prompt(at, blocks);
    // A button such as Continue only starts the loop again.
    const command = this.thread.injected(at, blocks, "command");
    if (this.#metadata.renderedUserMessage === undefined) command.sent = false;
    return command;
  }

  #round(round: JsonObject, index: number, isLast: boolean): void {
    const { thread } = this;
    const loc = within(this.#at.loc, "metadata", "toolCallRounds", index);
    const at = { ...this.#at, loc, timestamp: fromEpochMs(round.timestamp) };
    const [thinking, calls] = [asObject(round.thinking), asObjects(round.toolCalls)];
    const parts = [
      reasoning(joined(thinking.text), signatureOf(thinking)),
      text(round.response),
      ...calls.map(({ id, name, arguments: args }) => jsonCall(providerId(id), name, args)),
    ];
    // A request that fails leaves an empty round.
    if (parts.some(Boolean) || (isLast && this.#end === "completed")) {
      const attributes = thinking.tokens ? { thinking: { tokens: thinking.tokens } } : undefined;
      const reply = thread.reply(at, { parts, model: asName(round.modelId) ?? this.#model, attributes });
      this.#replies.push(reply);
      callsIn(reply.parts).forEach((call, place) => {
        const storedId = asName(calls[place]?.id) ?? "";
        if (!this.#answer(call, storedId)) this.#unanswered.set(call, storedId);
      });
    } else if (isLast) this.#addBrokenReply();
    if (asName(round.hookContext)) thread.injected(at, [text(round.hookContext)]);
    this.context.endRound(round.id);
    // The provider compacted the context itself, and its summary is encrypted.
    if (isObject(round.compaction)) thread.compaction(at, { semantics: "summary", trigger: "auto" });
  }

  /** Some releases store a result under the provider's id. */
  #answer(call: Part, storedId: string): boolean {
    const id = [storedId, call.callId ?? ""].find((each) => this.#results.has(each));
    if (id !== undefined) this.#answers.set(call, this.#takeResult(id, { callId: call.callId }));
    return id !== undefined;
  }

  #takeResult(id: string, pairing: Pick<Result, "callId" | "unpaired">): Part {
    const at = { ...this.#at, loc: within(this.#at.loc, "metadata", "toolCallResults", id) };
    const content = contentOf(this.#results.get(id));
    this.#results.delete(id);
    return this.thread.result(at, { ...pairing, ...content });
  }

  /** What the model had written when its call broke off is only in the panel, after the last tool. */
  #addBrokenReply(): void {
    const { panel } = this.#input;
    const tail = panel.own.slice(panel.own.findLastIndex(isInvocation) + 1);
    const opening = shownIn(tail).trim().slice(0, 20);
    if (opening && this.#replies.at(-1)?.parts.some(({ content }) => content?.includes(opening))) return;
    for (const reply of panel.write(this.thread, this.#at, tail, this.#model)) {
      reply.sent = false;
      reply.stopReason = this.#end === "error" ? "error" : "aborted";
    }
  }

  #readMarks(calls: readonly Part[], entries: readonly PanelPart[]): void {
    const { panel } = this.#input;
    const unmatched = entries.filter((entry) => !panel.calls.has(entry));
    for (const [call, entry] of matchInvocations(calls, unmatched)) {
      panel.calls.set(entry, call);
      const result = this.#answers.get(call);
      if (result) setOutcome(result, outcomeOf(entry.value));
    }
  }

  /** A turn has the tokens of its last call, and in later releases the output of all its calls as one sum. */
  #countTokens(): void {
    const { request } = this.#input;
    const [usage, output] = [lastUsageOf(request), asCount(request.completionTokens)];
    const last = this.#replies.at(-1);
    if (this.#replies.length === 1) usage.outputTokens ??= output;
    if (last) last.usage = knownUsage(usage);
    else this.thread.sideCall(this.#at, "discarded", usage, this.#model);
    const rest = (output ?? 0) - (usage.outputTokens ?? 0);
    if (rest > 0) this.thread.sideCall(this.#at, "remainder", { outputTokens: rest }, this.#model);
  }

  /** Later turns are sent no call whose result was not stored. */
  #dropUnanswered(): void {
    for (const reply of this.#replies) {
      const calls = callsIn(reply.parts);
      const unanswered = calls.filter((call) => this.#unanswered.has(call));
      for (const call of unanswered) this.thread.prune(call, undefined);
      if (calls.length > 0 && unanswered.length === calls.length) this.thread.drop([reply]);
    }
  }

  #close(firstSeq: number): void {
    const { thread } = this;
    if (this.#end === "error") thread.madeUp(this.#at, [text(errorOf(this.#input.request).message)], "error");
    if (this.#end !== "limit") this.#dropUnanswered();
    if (this.#metadata.filterReason === "prompt") thread.drop(thread.messages.slice(firstSeq));
    if (this.#end === "interrupted") thread.interrupt();
    thread.turnEnd = this.#end;
    if (!this.#at.abandoned) thread.awaitsEnd = isUnderWay(this.#input.request);
  }
}
