// Runs another project's program apart from the user's files, settings and network. Linux only.
import { join } from "node:path";
import { folderWith } from "../support.js";
import { run } from "./run.js";

const TELEMETRY_OFF = {
  DO_NOT_TRACK: "1",
  DISABLE_TELEMETRY: "1",
  ANONYMIZED_TELEMETRY: "false",
  HF_HUB_DISABLE_TELEMETRY: "1",
};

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
  const env = {
    // Some systems keep `ip` off an ordinary user's PATH.
    PATH: `${process.env.PATH}:/usr/sbin:/sbin`,
    HOME: home,
    TMPDIR: folderWith(),
    LANG: "C.UTF-8",
    PYTHONDONTWRITEBYTECODE: "1",
    ...TELEMETRY_OFF,
    ...options.env,
  };
  const namespace = process.getuid?.() === 0 ? "-n" : "-rn";
  const args = [namespace, "sh", "-c", 'ip link set lo up && exec "$@"', "peer", ...command];
  return run("unshare", args, { cwd: home, ...options, env });
}
