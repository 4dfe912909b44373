const SEED = 0x2545f491;
const ALPHANUMERIC = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789";

/** A seeded xorshift stream. A load needs millions of draws, so they must be cheap. */
export class Random {
  #state = SEED;

  fraction(): number {
    this.#state ^= this.#state << 13;
    this.#state ^= this.#state >>> 17;
    this.#state ^= this.#state << 5;
    return (this.#state >>> 0) / 2 ** 32;
  }

  chance(share: number): boolean {
    return this.fraction() < share;
  }

  below(limit: number): number {
    return Math.floor(this.fraction() * limit);
  }

  /** Mostly small and now and then large, as the sizes of files and outputs are. */
  size(least: number, most: number): number {
    return Math.round(least * (most / least) ** this.fraction());
  }

  pick<Item>(items: ArrayLike<Item>): Item {
    return items[this.below(items.length)] as Item;
  }

  token(length: number, alphabet = ALPHANUMERIC): string {
    let token = "";
    while (token.length < length) token += this.pick(alphabet);
    return token;
  }

  uuid(): string {
    const hex = (length: number): string => this.token(length, "0123456789abcdef");
    return `${hex(8)}-${hex(4)}-4${hex(3)}-a${hex(3)}-${hex(12)}`;
  }
}
