/** Sets that grow together. An item that was never joined is a set by itself. */
export class Partition<Item> {
  readonly #up = new Map<Item, Item>();

  /** The item that stands for this one's whole set. */
  rootOf(item: Item): Item {
    const path: Item[] = [];
    let root = item;
    for (; this.#up.has(root); root = this.#up.get(root) as Item) path.push(root);
    for (const step of path) this.#up.set(step, root);
    return root;
  }

  /** Whether the two were apart until now. */
  join(a: Item, b: Item): boolean {
    const [rootA, rootB] = [this.rootOf(a), this.rootOf(b)];
    if (rootA !== rootB) this.#up.set(rootA, rootB);
    return rootA !== rootB;
  }
}
