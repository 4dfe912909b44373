// What the model can see. Compactions name its messages by the numbers of their events.
import { asArray, asObject, type JsonObject } from "../../base/json.js";
import { counted } from "../../base/words.js";
import type { Compaction } from "../../builder/thread.js";
import type { Message } from "../../model/metamodel.js";

export class VisibleMessages {
  readonly #visible = new Map<unknown, Message | undefined>();

  show(seq: number, message: Message | undefined): void {
    this.#visible.set(seq, message);
  }

  /** Removes what an event replaces, and returns the message at the start of that range. */
  replace({ surfaceOp }: JsonObject): Message | undefined {
    const { start, startSeq = start } = asObject(surfaceOp);
    const message = this.#visible.get(startSeq);
    this.#visible.delete(startSeq);
    return message;
  }

  /** Removes the events that a summary replaces. */
  removeSummarised(seqs: unknown): Pick<Compaction, "kept" | "lost"> {
    if (!Array.isArray(seqs)) return {};
    const missing = asArray(seqs).filter((seq) => !this.#visible.delete(seq)).length;
    return {
      kept: [...this.#visible.values()].filter((message) => message !== undefined).sort((a, b) => a.seq - b.seq),
      lost: missing > 0 ? `a compaction points at ${counted(missing, "record")} that the log does not hold` : undefined,
    };
  }
}
