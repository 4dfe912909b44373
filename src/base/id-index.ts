/** Random, so that an input cannot be written with ids that collide. No result depends on it. */
const SALT = Math.floor(Math.random() * 2 ** 32);

function hashOf(id: string): number {
  let hash = SALT;
  for (let index = 0; index < id.length; index++) {
    hash = Math.imul(hash ^ id.charCodeAt(index), 0x9e3779b1);
    hash ^= hash >>> 15;
  }
  return hash | 0;
}

/**
 * Numbers ids from 0 as they are added, and finds the latest number of each. In a long session a Map takes twice
 * as long, because it follows a pointer to compare each key, and this compares hashes that lie side by side.
 */
export class IdIndex {
  readonly #ids: string[] = [];
  /** Pairs of a hash and its id's number plus 1, at most half of them in use. */
  #slots: Int32Array;
  #distinct = 0;

  constructor(expected = 0) {
    this.#slots = new Int32Array(4 * 2 ** (32 - Math.clz32(expected | 1)));
  }

  get hasRepeats(): boolean {
    return this.#distinct < this.#ids.length;
  }

  /** Whether the id is new. */
  add(id: string): boolean {
    if (this.#distinct * 4 >= this.#slots.length) this.#grow();
    const hash = hashOf(id);
    const slot = this.#slotOf(hash, id);
    const isNew = this.#slots[slot + 1] === 0;
    if (isNew) this.#distinct++;
    this.#slots[slot] = hash;
    this.#slots[slot + 1] = this.#ids.push(id);
    return isNew;
  }

  numberOf(id: string): number | undefined {
    const entry = this.#slots[this.#slotOf(hashOf(id), id) + 1] as number;
    return entry === 0 ? undefined : entry - 1;
  }

  /** The slot that holds `id`, or else the free one that it would take. */
  #slotOf(hash: number, id?: string): number {
    const slots = this.#slots;
    const mask = slots.length - 2;
    for (let slot = hash & mask; ; slot = (slot + 2) & mask) {
      const entry = slots[slot + 1] as number;
      if (entry === 0 || (slots[slot] === hash && this.#ids[entry - 1] === id)) return slot;
    }
  }

  #grow(): void {
    const old = this.#slots;
    this.#slots = new Int32Array(old.length * 4);
    for (let from = 0; from < old.length; from += 2) {
      if (old[from + 1] === 0) continue;
      const to = this.#slotOf(old[from] as number);
      this.#slots[to] = old[from] as number;
      this.#slots[to + 1] = old[from + 1] as number;
    }
  }
}
