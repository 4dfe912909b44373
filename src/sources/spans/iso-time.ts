import { fromEpochMs, fromIso } from "../../builder/time.js";

/** Nanoseconds since 1970, from epoch milliseconds or an ISO time, which is UTC if it names no zone. */
export function instantOf(value: unknown): bigint | undefined {
  const milliseconds = Date.parse(fromEpochMs(value) ?? fromIso(value, "utc") ?? "");
  if (Number.isNaN(milliseconds)) return undefined;
  const fraction = typeof value === "string" ? /\.(\d{1,9})/.exec(value)?.[1] : undefined;
  return BigInt(milliseconds) * 1_000_000n + BigInt(fraction?.slice(3).padEnd(6, "0") ?? 0);
}
