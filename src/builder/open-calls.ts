import { getOrCreate } from "../base/collections.js";
import type { Message, Part } from "../model/metamodel.js";

interface OpenCall {
  readonly part: Part;
  readonly reply: Message;
  /** As the source wrote them. A reader or the thread may change those of the part. */
  readonly id: string | undefined;
  readonly name: string | undefined;
  answered: boolean;
}

/** Calls that one result could answer: those of the latest reply first, and inside a reply in call order. */
class CallQueue {
  readonly #replies: { readonly calls: OpenCall[]; next: number }[] = [];

  add(call: OpenCall): void {
    const latest = this.#replies.at(-1);
    if (latest?.calls[0]?.reply === call.reply) latest.calls.push(call);
    else this.#replies.push({ calls: [call], next: 0 });
  }

  first(): OpenCall | undefined {
    for (let latest = this.#replies.at(-1); latest; latest = this.#replies.at(-1)) {
      while (latest.calls[latest.next]?.answered) latest.next++;
      if (latest.next < latest.calls.length) return latest.calls[latest.next];
      this.#replies.pop();
    }
    return undefined;
  }
}

/** Unanswered calls by a key. Few formats need each kind of key, so the index is built on demand. */
class CallQueuesByKey {
  readonly #byKey = new Map<string | undefined, CallQueue>();
  #indexed = 0;

  constructor(
    readonly calls: readonly OpenCall[],
    readonly keyOf: (call: OpenCall) => string | undefined,
  ) {}

  first(key: string | undefined): OpenCall | undefined {
    for (; this.#indexed < this.calls.length; this.#indexed++) {
      const call = this.calls[this.#indexed] as OpenCall;
      if (!call.answered) getOrCreate(this.#byKey, this.keyOf(call), () => new CallQueue()).add(call);
    }
    return this.#byKey.get(key)?.first();
  }
}

/** Pairs results with calls. Ids may recur, and some formats have none. */
export class OpenCalls {
  readonly #calls: OpenCall[] = [];
  readonly #all = new CallQueuesByKey(this.#calls, () => undefined);
  readonly #byId = new CallQueuesByKey(this.#calls, ({ id }) => id);
  readonly #byName = new CallQueuesByKey(this.#calls, ({ name }) => name);
  readonly #latest = new Map<string | undefined, Part>();
  #indexed = 0;
  /** No call of the latest reply is open before this one. */
  #next = 0;

  add(part: Part, reply: Message): void {
    if (this.#calls.at(-1)?.reply !== reply) this.#next = this.#calls.length;
    this.#calls.push({ part, reply, id: part.callId, name: part.toolName, answered: false });
  }

  /** The call that a result with this id, or else this tool name, or else neither, would answer. */
  find(callId: string | undefined, toolName?: string): OpenCall | undefined {
    if (callId === undefined) return toolName === undefined ? this.#all.first(undefined) : this.#byName.first(toolName);
    return this.#nextInLatestReply(callId) ?? this.#byId.first(callId) ?? this.#byId.first(undefined);
  }

  /** The latest call with this id, answered or not. */
  latest(callId: string): Part | undefined {
    for (; this.#indexed < this.#calls.length; this.#indexed++) {
      const { id, part } = this.#calls[this.#indexed] as OpenCall;
      this.#latest.set(id, part);
    }
    return this.#latest.get(callId);
  }

  /** Most results answer the calls of the latest reply in their order, and need no index. */
  #nextInLatestReply(callId: string): OpenCall | undefined {
    while (this.#calls[this.#next]?.answered) this.#next++;
    const call = this.#calls[this.#next];
    return call?.id === callId ? call : undefined;
  }
}
