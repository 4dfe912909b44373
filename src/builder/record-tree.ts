import type { Loss } from "../model/document.js";
import type { Message } from "../model/metamodel.js";
import type { Loc } from "../model/values.js";
import type { Thread } from "./thread.js";

interface Node {
  readonly id: string;
  readonly parent: Node | undefined;
  /** Its messages run from here to the next node's. */
  readonly firstSeq: number;
  readonly index: number;
  opensBranch: boolean;
}

/** For logs whose records name their parent: finds gaps, and the branches that a rewind left behind. */
export class RecordTree {
  readonly #thread: Thread;
  readonly #byId = new Map<string, Node>();
  readonly #nodes: Node[] = [];
  /** By the id of the missing parent, which may still come. */
  readonly #gaps = new Map<string, Loss>();
  /** The id of the record that each repeat under a new id stands for. */
  readonly #originals = new Map<string, string>();
  /** The latest record, if it was a repeat. */
  #repeat: string | undefined;

  constructor(thread: Thread) {
    this.#thread = thread;
  }

  has(id: string): boolean {
    return this.#nodeOf(id) !== undefined;
  }

  /**
   * Call it before the record's messages go into the thread. A parent of null makes a root. One that the log does
   * not hold is a gap, except on the first record, and the record before stands in for it: a gap is no rewind.
   */
  add(id: string, parentId: unknown, loc: Loc, opensBranch = true): void {
    const latest = this.#nodes.at(-1);
    const followsLatest = typeof parentId !== "string" || parentId === latest?.id || parentId === this.#repeat;
    const named = followsLatest ? latest : this.#nodeOf(parentId);
    if (!followsLatest && !named && latest && !this.#gaps.has(parentId))
      this.#gaps.set(
        parentId,
        this.#thread.gap(loc, {
          en: "the file lacks the record that it names as its parent",
          zh: "文件中没有它所指向的上一条记录",
        }),
      );
    const parent = parentId === null ? undefined : (named ?? latest);
    const node = { id, parent, firstSeq: this.#thread.messages.length, index: this.#nodes.length, opensBranch };
    this.#byId.set(id, node);
    this.#nodes.push(node);
    this.#repeat = undefined;
    const filled = this.#gaps.size > 0 && this.#gaps.get(id);
    if (filled) this.#thread.gaps.delete(filled);
  }

  /**
   * In place of `add`, for history that the agent wrote again, under its old id or a new one. What hangs on the end
   * of such a repeat goes on from the latest new record, and is no rewind.
   */
  repeat(id: string, originalId = id): void {
    if (id !== originalId) this.#originals.set(id, originalId);
    this.#repeat = id;
  }

  /** The gap that this id would fill, if there is one. */
  gapFor(parentId: unknown): Loss | undefined {
    return typeof parentId === "string" ? this.#gaps.get(parentId) : undefined;
  }

  /** Marks the latest record as a possible start of a branch, for logs where most forks are only parallel calls. */
  markBranchStart(): void {
    const latest = this.#nodes.at(-1);
    if (latest) latest.opensBranch = true;
  }

  /** The messages that were made from a record. */
  messagesOf(id: string): Message[] {
    const node = this.#nodeOf(id);
    return node ? this.#messagesAt(node) : [];
  }

  /** Marks the messages of every branch that does not lead to the tip: the record `tipId`, or else the last. */
  abandonDeadBranches(tipId?: string): void {
    const live = new Uint8Array(this.#nodes.length);
    const tip = (tipId === undefined ? undefined : this.#nodeOf(tipId)) ?? this.#nodes.at(-1);
    for (let node = tip; node; node = node.parent) live[node.index] = 1;
    const dead = new Set<Node | undefined>();
    for (const node of this.#nodes.filter((_, index) => !live[index])) {
      if (!node.opensBranch && !dead.has(node.parent)) continue;
      dead.add(node);
      for (const message of this.#messagesAt(node)) message.abandoned = true;
    }
  }

  #nodeOf(id: string): Node | undefined {
    return this.#byId.get(this.#originals.get(id) ?? id);
  }

  #messagesAt({ firstSeq, index }: Node): Message[] {
    return this.#thread.messages.slice(firstSeq, this.#nodes[index + 1]?.firstSeq);
  }
}
