// Writes one conversation, a request at a time: what each adds to the history, what it changes of it, and its reply.

import type { JsonObject } from "../../base/json.js";
import { wordingOf } from "../../base/languages.js";
import { damaged, unknown } from "../../builder/fate.js";
import type { History } from "../../builder/history.js";
import type { SessionBuilder } from "../../builder/session.js";
import type { At } from "../../builder/thread.js";
import { isPrompt } from "../../model/messages.js";
import type { Message, Tool } from "../../model/metamodel.js";
import type { Loc } from "../../model/values.js";
import { KEPT_AT_PROVIDER } from "../shared/openai-items.js";
import { scoreOfRow } from "../shared/scores.js";
import { Context } from "./context.js";
import { Copier } from "./copier.js";
import type { Exchange } from "./envelope.js";
import { isReply, keyOf, type Utterance, utterancesOf } from "./keys.js";
import { NewHistory } from "./new-history.js";
import { namesIn } from "./outline.js";
import type { Plan, Step } from "./plan.js";
import { type Request, readRequest } from "./request.js";
import { readResponse } from "./response.js";
import { Tools } from "./tools.js";

export interface Placed {
  readonly exchange: Exchange;
  readonly loc: Loc;
}

type Marks = Omit<At, "loc">;

const CUT_STREAM = { en: "a stream ends before its response does", zh: "有一个流在响应完成前就结束了" };
const NO_RESPONSE = { en: "a request has no response that could be read", zh: "有一个请求没有可读取的响应" };
const NO_HISTORY = { en: "the gateway did not log all that a request sent", zh: "网关没有记下请求发送的全部内容" };
const GUESSED = {
  en: "the log has no id that ties a response to its request, and their order leaves a doubt",
  zh: "日志中没有把响应与请求对应起来的 ID，仅凭顺序无法确定",
};
const EARLIER_REQUESTS = {
  en: "a WebSocket carried several requests, and only the last was read",
  zh: "一个 WebSocket 连接传输了多个请求，只读取了最后一个",
};

export class Conversation {
  readonly #session: SessionBuilder;
  readonly #plan: Plan;
  readonly #history: History;
  readonly #context: Context;
  /** The faults of its histories, which each later request has again. */
  readonly #reported = new Set<string>();
  #systemPrompt: number | undefined;
  readonly #tools: Tools;

  constructor(session: SessionBuilder, plan: Plan, history: History) {
    [this.#session, this.#plan, this.#history] = [session, plan, history];
    this.#context = new Context(session.main);
    this.#tools = new Tools(session);
    session.id = plan.id;
    if (plan.forkedFrom) Object.assign(session.facts, { lifecycle: "forked", forkedFrom: plan.forkedFrom.id });
  }

  /** `replaced` are the requests that the step names so, in its order. */
  add(step: Step, own: Placed, replaced: readonly Placed[]): void {
    const { exchange, loc } = own;
    const request = readRequest(exchange.request, loc);
    const utterances = utterancesOf(request.history);
    const copier = new Copier(this.#session, request.session);
    const isFirst = step === this.#plan.steps[0];
    const inherited = isFirst && !this.#plan.forkedFrom ? this.#copiedIn(utterances) : step.inherited;
    const at = { loc: exchange.request.loc, timestamp: exchange.startedAt, inherited: inherited === Infinity };
    const tools = this.#takeFindings(request.session, this.#reported);
    if (isFirst) this.#open(request, copier, { loc, inherited: inherited > 0 });
    if (step.known > 0) this.#context.restate(utterances.slice(0, step.known), copier, at);
    const history = new NewHistory(utterances, step.known, inherited, exchange.startedAt);
    for (const [index, other] of replaced.entries()) {
      this.#context.extend(history.copyUpTo(step.replaced[index]?.length ?? 0, copier));
      this.#addReplaced(other, history.goesOnWithReply);
    }
    this.#context.extend(history.copyUpTo(utterances.length, copier));
    if (isFirst) this.#markTask();
    copier.copyCompactionsAt(request.session.main.messages.length, at);
    this.#setSystemPrompt(request, copier, at);
    const answer = this.#addResponse(own, { inherited: at.inherited });
    this.#context.extend(answer);
    this.#tools.offer(tools, answer.find(isReply));
    for (const reply of answer.filter(isReply)) reply.effort = request.effort;
    for (const name of step.outline.reply?.names ?? []) this.#isCopy(name);
  }

  #open(request: Request, copier: Copier, at: At): void {
    if (request.previousId ?? request.conversationId) this.#session.lose("Message", at.loc, KEPT_AT_PROVIDER);
    if (this.#plan.steps.some(({ outline }) => outline.system)) this.#setSystemPrompt(request, copier, at, true);
  }

  /** Where an agent program opens a conversation with only its own text, such as a summary, that is the task. */
  #markTask(): void {
    const { messages } = this.#session.main;
    const end = messages.findIndex(isReply);
    const opening = messages.slice(0, end < 0 ? undefined : end).filter(({ role }) => role === "user");
    const last = opening.at(-1);
    if (last && !opening.some(isPrompt)) last.purpose ??= "task";
  }

  #isCopy(name: number): boolean {
    const { file, line, pointer } = this.#session.loc;
    return this.#history.isCopy(String(name), `${file} ${line} ${pointer}`);
  }

  /** How much of an opening history another conversation has, such as that of the day before, in another file. */
  #copiedIn(utterances: readonly Utterance[]): number {
    const copies = namesIn(utterances).map((names) => names.filter((name) => this.#isCopy(name)));
    return copies.findLastIndex((names) => names.length > 0) + 1;
  }

  /** An empty one stands for none, where another request of the conversation has one. */
  #setSystemPrompt({ systemPrompt }: Request, copier: Copier, at: At, isFirst = false): void {
    const key = systemPrompt && keyOf([systemPrompt]);
    if (key === this.#systemPrompt && !isFirst) return;
    this.#systemPrompt = key;
    const { loc, parts } = systemPrompt ?? { loc: at.loc, parts: [] };
    copier.checkWhole(this.#session.main.systemPrompt({ ...at, loc }, parts));
  }

  /** Where the log lacks the end of a reply that the client got whole, the quotation has the reply, and this its tokens. */
  #addReplaced({ exchange, loc }: Placed, isQuoted: boolean): void {
    const { isCut, messages } = readResponse(exchange, loc);
    const last = messages.findLast(isReply);
    if (isCut && isQuoted && last) this.#session.main.sideCall({ loc }, "other", last.usage, last.model);
    else this.#addResponse({ exchange, loc }, { abandoned: true });
  }

  #addResponse({ exchange, loc }: Placed, given: Marks): Message[] {
    const { main } = this.#session;
    const { session, messages, others, hasFailed, isCut } = readResponse(exchange, loc);
    const copier = new Copier(this.#session, session);
    const marks = { ...given, timestamp: exchange.endedAt ?? exchange.startedAt };
    this.#takeFindings(session);
    for (const message of others) copier.copy(message, { ...marks, abandoned: true });
    const answer = messages.map((message) => copier.copy(message, marks));
    for (const call of session.main.sideCalls)
      main.sideCall({ ...marks, loc: call.loc }, call.purpose, call.usage, call.model);
    if (hasFailed && !given.abandoned) main.turnEnd = "error";
    if (isCut && !given.abandoned)
      this.#session.lose("Message", session.loc, answer.length > 0 ? CUT_STREAM : NO_RESPONSE);
    if (exchange.hasEarlier) this.#session.lose("Message", loc, EARLIER_REQUESTS);
    if (exchange.lacksHistory) this.#session.lose("Message", loc, NO_HISTORY);
    if (exchange.isGuessed) this.#session.lose("Message", loc, GUESSED);
    main.lacksCalls ||= isCut || exchange.hasEarlier;
    if (exchange.labels) this.#addLabels(exchange.labels, loc);
    return answer;
  }

  /** A logger may name the task in one record, and give its result in a later one. The last result holds. */
  #addLabels(labels: JsonObject, loc: Loc): void {
    const { main, facts } = this.#session;
    main.attributes = { ...main.attributes, ...labels };
    const { task, outcome } = scoreOfRow({ task_id: facts.task, ...labels }, loc);
    facts.task = task;
    if ("reward" in labels || "resolved" in labels) facts.outcome = outcome;
  }

  /** Takes over what a reader could not read, and returns the tools that it was offered. */
  #takeFindings(scratch: SessionBuilder, reported = new Set<string>()): Tool[] {
    const { ledger, losses, tools } = scratch.finish();
    const isNew = (what: string, { pointer = "" }: Loc): boolean =>
      reported.size < reported.add(`${what} ${pointer.slice(scratch.loc.pointer?.length)}`).size;
    const faults = [
      // What is a record to a reader of messages is a block of this one.
      ...ledger.unknownTypes.map(({ level, type, locs }) => ({
        type,
        locs,
        fate: unknown(type, level === "record" ? "block" : level),
      })),
      ...ledger.damagedTypes.map(({ type, locs }) => ({ type, locs, fate: damaged(type) })),
    ];
    // A fault that left no message is put before all that the body gave, so that no reply of it passes for whole.
    const read = new Set(faults.length + losses.length > 0 ? scratch.main.messages.map(({ loc }) => loc.pointer) : []);
    const placed = (loc: Loc): Loc => (read.has(loc.pointer) ? loc : scratch.loc);
    for (const { type, locs, fate } of faults)
      for (const loc of locs) if (isNew(type, loc)) this.#session.account(placed(loc), fate);
    for (const loss of losses)
      if (loss.class === "Message" && isNew(loss.message, loss.loc))
        this.#session.lose(loss.class, placed(loss.loc), wordingOf(loss, "message"));
    return tools.filter(({ declared }) => declared);
  }
}
