// Splits a trace into conversations. Agents can share a parent span, so histories are compared before the tree.
import { getOrCreate } from "../../../base/collections.js";
import { Conversation, type Keyed, keyed } from "./conversation.js";
import type { Node } from "./tree.js";

/** What runs inside one tool span, or outside all of them. */
interface Scope {
  readonly byOpening: Map<string, Conversation>;
  readonly byReply: Map<string, Conversation>;
  readonly byAgent: Map<Node | undefined, Conversation>;
  latest?: Conversation;
}

export const agentNameOf = (node: Node): string | undefined => node.agent?.span.agentName ?? node.span.agentName;

/** The system prompt with the first message after it. */
function openingOf(history: readonly Keyed[]): string {
  const end = history.findIndex(({ quoted }) => quoted.role !== "system");
  return history
    .slice(0, end + 1)
    .flatMap(({ keys }) => keys)
    .join("\n");
}

export class Conversations {
  readonly all: Conversation[] = [];
  readonly #scopes = new Map<Node | undefined, Scope>();

  addModelCall(node: Node): void {
    const scope = this.#scopeOf(node);
    const history = keyed(node.span.input);
    const opening = openingOf(history);
    const conversation = this.#continued(node, history, opening) ?? this.#begin(node);
    conversation.addHistory(node, history);
    conversation.addAnswer(node);
    if (history.some(({ quoted }) => quoted.role === "user")) scope.byOpening.set(opening, conversation);
    for (const { keys } of keyed(node.span.output)) for (const key of keys) scope.byReply.set(key, conversation);
    this.#enter(node, conversation);
  }

  /** The conversation in progress at this span, if there was one. */
  around(node: Node): Conversation | undefined {
    const { byAgent, latest } = this.#scopeOf(node);
    const own = byAgent.get(node.agent);
    if (own || !latest) return own;
    const [name, other] = [agentNameOf(node), agentNameOf(latest.first)];
    return name === undefined || other === undefined || name === other ? latest : undefined;
  }

  /** The conversation for a span that is no model call. */
  getOrCreate(node: Node): Conversation {
    const conversation = this.around(node) ?? this.#begin(node);
    this.#enter(node, conversation);
    return conversation;
  }

  #continued(node: Node, history: readonly Keyed[], opening: string): Conversation | undefined {
    const { byOpening, byReply } = this.#scopeOf(node);
    const opened = byOpening.get(opening);
    const replies = history.flatMap(({ quoted, keys }) => (quoted.role === "assistant" ? keys : []));
    const lastKnown = replies.findLast((key) => byReply.has(key));
    if (lastKnown !== undefined) return opened?.has(lastKnown) ? opened : byReply.get(lastKnown);
    // Another agent that is given the same task has a conversation of its own.
    if (opened && (replies.length > 0 || opened.first.agent === node.agent)) return opened;
    const around = this.around(node);
    const start = history.find(({ quoted }) => quoted.role !== "system");
    return start?.quoted.role !== "user" || around?.sendsDeltas ? around : undefined;
  }

  #begin(node: Node): Conversation {
    const conversation = new Conversation(node);
    this.all.push(conversation);
    return conversation;
  }

  #enter(node: Node, conversation: Conversation): void {
    const scope = this.#scopeOf(node);
    scope.latest = conversation;
    scope.byAgent.set(node.agent, conversation);
  }

  #scopeOf({ tool }: Node): Scope {
    return getOrCreate(this.#scopes, tool, () => ({ byOpening: new Map(), byReply: new Map(), byAgent: new Map() }));
  }
}
