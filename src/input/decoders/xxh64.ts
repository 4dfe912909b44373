// XXH64 with seed 0, the checksum of zstd. The libraries that have it start asynchronously, and readers cannot wait.

const P1 = 0x9e3779b185ebca87n;
const P2 = 0xc2b2ae3d27d4eb4fn;
const P3 = 0x165667b19e3779f9n;
const P4 = 0x85ebca77c2b2ae63n;
const P5 = 0x27d4eb2f165667c5n;
const STRIPE = 32;

const wrap = (value: bigint): bigint => BigInt.asUintN(64, value);
const rotate = (value: bigint, bits: bigint): bigint => wrap(value << bits) | (value >> (64n - bits));

/** The hot path. Written out like this, V8 keeps it in machine words. */
function round(lane: bigint, input: bigint): bigint {
  const mixed = BigInt.asUintN(64, lane + BigInt.asUintN(64, input * P2));
  return BigInt.asUintN(64, (BigInt.asUintN(64, mixed << 31n) | BigInt.asUintN(64, mixed >> 33n)) * P1);
}

export class Xxh64 {
  readonly #lanes = BigUint64Array.of(P1 + P2, P2, 0n, -P1);
  #tail: Buffer = Buffer.alloc(0);
  #length = 0;

  update(bytes: Uint8Array): void {
    this.#length += bytes.length;
    const all = Buffer.concat([this.#tail, bytes]);
    const whole = all.length - (all.length % STRIPE);
    const view = new DataView(all.buffer, all.byteOffset);
    const lanes = this.#lanes;
    for (let at = 0; at < whole; at += 8) {
      const index = (at >> 3) & 3;
      lanes[index] = round(lanes[index] as bigint, view.getBigUint64(at, true));
    }
    this.#tail = all.subarray(whole);
  }

  digest(): bigint {
    const tail = this.#tail;
    let hash = wrap((this.#length >= STRIPE ? this.#joinLanes() : P5) + BigInt(this.#length));
    let at = 0;
    for (; at + 8 <= tail.length; at += 8)
      hash = wrap(rotate(hash ^ round(0n, tail.readBigUInt64LE(at)), 27n) * P1 + P4);
    for (; at + 4 <= tail.length; at += 4)
      hash = wrap(rotate(hash ^ wrap(BigInt(tail.readUInt32LE(at)) * P1), 23n) * P2 + P3);
    for (const byte of tail.subarray(at)) hash = wrap(rotate(hash ^ wrap(BigInt(byte) * P5), 11n) * P1);
    hash = wrap((hash ^ (hash >> 33n)) * P2);
    hash = wrap((hash ^ (hash >> 29n)) * P3);
    return hash ^ (hash >> 32n);
  }

  #joinLanes(): bigint {
    const [a = 0n, b = 0n, c = 0n, d = 0n] = this.#lanes;
    const sum = wrap(rotate(a, 1n) + rotate(b, 7n) + rotate(c, 12n) + rotate(d, 18n));
    return this.#lanes.reduce((hash, lane) => wrap((hash ^ round(0n, lane)) * P1 + P4), sum);
  }
}
