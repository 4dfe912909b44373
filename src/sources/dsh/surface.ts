// What the model can see, in the order in which it is sent. Replacements name messages by the numbers of their events.
import { asObject, type JsonObject } from "../../base/json.js";
import { counted } from "../../base/words.js";
import type { Compaction } from "../../builder/thread.js";
import type { Message } from "../../model/metamodel.js";

export interface Node {
  readonly seq: number;
  /** Absent where the event is empty, or is a summary that has not come yet. */
  message?: Message;
}

export const replaces = ({ surfaceOp }: JsonObject): boolean => asObject(surfaceOp).op === "replace";

export class VisibleMessages {
  #nodes: Node[] = [];

  get messages(): Message[] {
    return this.#nodes.flatMap(({ message }) => message ?? []);
  }

  /** Adds an event at the end, or in place of the range that it names. Returns what it replaces. */
  show(event: JsonObject, node: Node): Node[] {
    const { start, startSeq = start, end, endSeq = end } = asObject(event.surfaceOp);
    const first = replaces(event) ? this.#indexOf(startSeq) : -1;
    if (first >= 0) return this.#nodes.splice(first, Math.max(this.#indexOf(endSeq) - first, 0) + 1, node);
    this.#nodes.push(node);
    return [];
  }

  /** Removes the events that a summary replaces. The first stays, empty, for the summary's event to name. */
  removeSummarised(seqs: unknown): Pick<Compaction, "kept" | "lost"> {
    if (!Array.isArray(seqs)) return {};
    const shadowed = new Set<unknown>(seqs);
    const found = this.#nodes.filter(({ seq }) => shadowed.has(seq));
    for (const node of found) node.message = undefined;
    this.#nodes = this.#nodes.filter((node) => node === found[0] || !shadowed.has(node.seq));
    const missing = shadowed.size - found.length;
    return {
      kept: this.messages,
      lost:
        missing > 0
          ? {
              en: `a compaction points at ${counted(missing, "record")} that the log does not hold`,
              zh: `有一次压缩指向 ${missing} 条日志中没有的记录`,
            }
          : undefined,
    };
  }

  #indexOf(seq: unknown): number {
    return this.#nodes.findIndex((node) => node.seq === seq);
  }
}
