import { createHash } from "node:crypto";
import { Counter } from "../../base/counter.js";
import { stringifyJson } from "../../base/long-integers.js";
import type { Model } from "../../model/document.js";

const KEY_DIGITS = 32;

/**
 * A digest of what the session recorded. An id alone would not do: many formats have none, and benchmarks reuse theirs.
 * Places, subagents and `inherited` are left out: they depend on where the file lies, and on what was read with it.
 */
export function sessionDigest({ provenance, sessions, tools, trajectories: [main] }: Model): string {
  const hash = createHash("sha256");
  const add = (...values: readonly unknown[]): unknown => hash.update(stringifyJson(values));
  add(provenance.source, provenance.session, sessions[0]?.startedAt, main?.attributes);
  // Where an id is missing, the tools on offer may be all that tells two rows of a data set apart.
  if (provenance.session === undefined)
    for (const { name, description, inputSchema } of tools) add(name, description, inputSchema);
  for (const { role, model, timestamp, usage, parts } of main?.messages ?? []) {
    add(role, model, timestamp, usage?.inputTokens, usage?.outputTokens, parts.length);
    for (const { content, ...part } of parts) {
      add(part.partType, part.callId, part.toolName, part.arguments ?? part.rawArguments, part.failure, part.uri);
      // Escaping a long text would cost more than hashing it.
      add(content?.length, part.byteSize);
      hash.update(content ?? "");
    }
  }
  return hash.digest("hex").slice(0, KEY_DIGITS);
}

/**
 * Gives each session of an export its key. A shard cannot know of equal rows that other shards read, but it has the whole
 * of each of its files. So the file tells them apart, and they are numbered only within it.
 */
export function sessionKeys(): (digest: string, input: string | null) => string {
  const copies = new Counter();
  return (digest, input) => {
    const key = createHash("sha256")
      .update(stringifyJson([digest, input]))
      .digest("hex")
      .slice(0, KEY_DIGITS);
    const copy = copies.add(key);
    return copy === 1 ? key : `${key}-${copy}`;
  };
}
