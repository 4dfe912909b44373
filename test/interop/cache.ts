// Installed peers are kept in the system's temporary folder, so that each is installed once.
import { createHash } from "node:crypto";
import { existsSync, lstatSync, mkdirSync, mkdtempSync, renameSync, rmSync } from "node:fs";
import { tmpdir, userInfo } from "node:os";
import { join } from "node:path";

const { uid } = userInfo();
const CACHE = join(tmpdir(), `trajkit-interop-${uid}`);

/** The folder that `fill` makes from these pins. It appears whole or not at all, so a cut install is redone. */
export function cached(name: string, pins: string, fill: (folder: string) => void) {
  mkdirSync(CACHE, { recursive: true, mode: 0o700 });
  if (lstatSync(CACHE).uid !== uid) throw new Error(`${CACHE} belongs to another user. Set TMPDIR to another folder.`);
  const folder = join(CACHE, `${name}-${createHash("sha256").update(pins).digest("hex").slice(0, 16)}`);
  if (existsSync(folder)) return folder;
  const draft = mkdtempSync(`${folder}-draft-`);
  try {
    fill(draft);
    // Another run may have finished first.
    if (!existsSync(folder)) renameSync(draft, folder);
  } finally {
    rmSync(draft, { recursive: true, force: true });
  }
  return folder;
}
