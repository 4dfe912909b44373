export const MIB = 1024 * 1024;

/** Bounds on any one input. Past one of them, the input or the record is refused by name. */
export const LIMITS = {
  /** One line of a JSON Lines file. */
  lineBytes: 256 * MIB,
  /** A file that must be held whole. A JavaScript string ends just above this. */
  documentBytes: 500 * MIB,
  /** Arrays and objects inside one another. */
  nesting: 256,
} as const;

export function describeBytes(bytes: number): string {
  return bytes >= MIB ? `${Math.round(bytes / MIB)} MiB` : `${bytes} bytes`;
}
