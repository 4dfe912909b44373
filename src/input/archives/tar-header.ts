export const TAR_BLOCK = 512;
const CHECKSUM = { start: 148, end: 156 } as const;

/** A tar has no magic in its oldest form. Its first block holds the sum of that block's own bytes. */
export function isTarHeader(start: Buffer): boolean {
  const stated = /^ *([0-7]{3,7})[\0 ]/.exec(start.toString("latin1", CHECKSUM.start, CHECKSUM.end))?.[1];
  if (stated === undefined || start.length < TAR_BLOCK) return false;
  const block = Buffer.from(start.subarray(0, TAR_BLOCK)).fill(" ", CHECKSUM.start, CHECKSUM.end);
  return block.includes(0) && block.reduce((sum, byte) => sum + byte, 0) === Number.parseInt(stated, 8);
}
