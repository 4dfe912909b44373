import { IdIndex } from "../base/id-index.js";
import type { Message } from "../model/metamodel.js";
import type { Thread } from "./thread.js";

interface Node {
  readonly id: string;
  readonly parent: Node | undefined;
  /** Its messages run from here to the next node's. */
  readonly firstSeq: number;
  readonly index: number;
  opensBranch: boolean;
}

/** For logs whose records name their parent: finds the branches that a rewind left behind. */
export class RecordTree {
  readonly #thread: Thread;
  readonly #byId = new IdIndex();
  readonly #nodes: Node[] = [];

  constructor(thread: Thread) {
    this.#thread = thread;
  }

  has(id: string): boolean {
    return this.#byId.numberOf(id) !== undefined;
  }

  /**
   * Call it before the record's messages go into the thread. A parent of null makes a root. Any other parent that
   * was not seen, as after a damaged line, is taken to be the record before, so that a gap is never called a rewind.
   */
  add(id: string, parentId: unknown, opensBranch = true): void {
    const latest = this.#nodes.at(-1);
    const named = typeof parentId === "string" && parentId !== latest?.id ? this.#nodeOf(parentId) : undefined;
    const parent = parentId === null ? undefined : (named ?? latest);
    const node = { id, parent, firstSeq: this.#thread.messages.length, index: this.#nodes.length, opensBranch };
    this.#byId.add(id);
    this.#nodes.push(node);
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
    for (const node of this.#nodes) {
      if (live[node.index] || !(node.opensBranch || dead.has(node.parent))) continue;
      dead.add(node);
      for (const message of this.#messagesAt(node)) message.abandoned = true;
    }
  }

  #nodeOf(id: string): Node | undefined {
    const index = this.#byId.numberOf(id);
    return index === undefined ? undefined : this.#nodes[index];
  }

  #messagesAt({ firstSeq, index }: Node): Message[] {
    return this.#thread.messages.slice(firstSeq, this.#nodes[index + 1]?.firstSeq);
  }
}
