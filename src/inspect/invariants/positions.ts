/** How far ahead of the last find an id is sought before the index is asked. */
const NEARBY = 6;

/** The position of each element in its class's list, by id. Of two with one id, it has the later. */
export class Positions {
  readonly #ids: readonly (string | undefined)[];
  readonly #index = new Map<string | undefined, number>();
  #last = 0;

  constructor(elements: readonly object[]) {
    this.#ids = elements.map((element: { id?: string }) => element.id);
    this.#ids.forEach((id, position) => {
      this.#index.set(id, position);
    });
  }

  get areUnique(): boolean {
    return this.#index.size === this.#ids.length;
  }

  /** References mostly come in order, and in a long session a look into the index misses the processor's cache. */
  of(id: string): number | undefined {
    const end = this.areUnique ? Math.min(this.#last + NEARBY, this.#ids.length) : 0;
    let position: number | undefined = this.#last;
    while (position < end && this.#ids[position] !== id) position++;
    if (position >= end) position = this.#index.get(id);
    this.#last = position ?? this.#last;
    return position;
  }
}
