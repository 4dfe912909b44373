import type { At, Thread } from "../../builder/thread.js";
import type { Message } from "../../model/metamodel.js";

/** The messages that the model still sees. A condensation names the events that it forgets, not those that stay. */
export class ModelContext {
  #live: { readonly eventId: unknown; readonly message: Message }[] = [];
  #seen = 0;

  constructor(readonly thread: Thread) {}

  /** The messages added since the last call came from this event. */
  note(eventId: unknown): void {
    for (const message of this.thread.messages.slice(this.#seen)) this.#live.push({ eventId, message });
    this.#seen = this.thread.messages.length;
  }

  condense(at: At, summary: string | undefined, isForgotten: (eventId: unknown) => boolean): void {
    const isReplaced = ({ purpose }: Message): boolean => summary !== undefined && purpose === "summary";
    this.#live = this.#live.filter(({ eventId, message }) => !isForgotten(eventId) && !isReplaced(message));
    const kept = this.#live.map(({ message }) => message);
    this.thread.compaction(at, { semantics: summary ? "summary" : "prune", medium: "inline", summary, kept });
  }
}
