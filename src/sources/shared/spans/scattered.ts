const FILTER_BITS = 23;

/** FNV-1a, cut to the filter's size. */
function bitOf(id: string): number {
  let hash = 0x811c9dc5;
  for (let index = 0; index < id.length; index++) hash = Math.imul(hash ^ id.charCodeAt(index), 0x01000193);
  return hash >>> (32 - FILTER_BITS);
}

/**
 * The index of the last record of each trace that comes back after a gap, given the trace ids of each record.
 * A fixed-size Bloom filter remembers the ids seen. A false positive lists a trace needlessly, which is harmless.
 */
export function lastRecordsOfScattered(records: Iterable<readonly string[]>): Map<string, number> {
  const seen = new Uint8Array(2 ** FILTER_BITS / 8);
  const last = new Map<string, number>();
  let previous = new Set<string>();
  let index = -1;
  for (const ids of records) {
    index++;
    if (ids.length === 0) continue;
    const current = new Set(ids);
    for (const id of current) {
      const bit = bitOf(id);
      const byte = seen[bit >> 3] ?? 0;
      const mask = 1 << (bit & 7);
      if (last.has(id) || (byte & mask && !previous.has(id))) last.set(id, index);
      seen[bit >> 3] = byte | mask;
    }
    previous = current;
  }
  return last;
}
