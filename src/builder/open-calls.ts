import { obtain } from "../base/collections.js";
import type { Message, Part } from "../model/metamodel.js";

export interface OpenCall {
  readonly part: Part;
  readonly reply: Message;
  answered: boolean;
}

/** Calls that one result could answer: those of the latest reply first, and inside a reply in call order. */
class Waiting {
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

/** Pairs results with calls. Ids may recur, and some formats have none. */
export class OpenCalls {
  readonly #all = new Waiting();
  readonly #byId = new Map<string, Waiting>();
  readonly #byName = new Map<string | undefined, Waiting>();
  readonly #withoutId = new Waiting();

  add(part: Part, reply: Message): void {
    const call = { part, reply, answered: false };
    if (part.callId === undefined) this.#withoutId.add(call);
    else obtain(this.#byId, part.callId, () => new Waiting()).add(call);
    obtain(this.#byName, part.toolName, () => new Waiting()).add(call);
    this.#all.add(call);
  }

  /** The call that a result with this id, or else this tool name, or else neither, would answer. */
  find(callId: string | undefined, toolName?: string): OpenCall | undefined {
    if (callId !== undefined) return this.#byId.get(callId)?.first() ?? this.#withoutId.first();
    return toolName === undefined ? this.#all.first() : this.#byName.get(toolName)?.first();
  }
}
