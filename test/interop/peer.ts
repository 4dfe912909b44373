// Runs another project's program apart from the user's files, settings and network. Linux only.
import { join } from "node:path";
import { folderWith } from "../support.js";
import { isolated } from "./isolation.js";
import { run } from "./run.js";

/** The path of one of our programs in `peers/`. */
export const peerScript = (name: string) => join(import.meta.dirname, "peers", name);

/**
 * Runs a peer with an empty HOME and gives its standard output; a failure throws. It inherits only PATH.
 * Its network is a loopback of its own, so it must itself start any server that it needs.
 */
export function runPeer(
  command: string[],
  options: { cwd?: string; input?: string; env?: Record<string, string> } = {},
) {
  const home = folderWith();
  const { program, args, env } = isolated(command, { HOME: home, TMPDIR: folderWith(), ...options.env });
  return run(program, args, { cwd: home, ...options, env });
}
