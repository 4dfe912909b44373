// Keeps a program apart from the user's files, settings and network. Linux only.

const TELEMETRY_OFF = {
  DO_NOT_TRACK: "1",
  DISABLE_TELEMETRY: "1",
  ANONYMIZED_TELEMETRY: "false",
  HF_HUB_DISABLE_TELEMETRY: "1",
};

/** How to start a command so that it inherits only PATH, and its network is a loopback of its own. */
export function isolated(command: string[], variables: { HOME: string; TMPDIR: string; [name: string]: string }) {
  const namespace = process.getuid?.() === 0 ? "-n" : "-rn";
  return {
    program: "unshare",
    args: [namespace, "sh", "-c", 'ip link set lo up && exec "$@"', "peer", ...command],
    env: {
      // Some systems keep `ip` off an ordinary user's PATH.
      PATH: `${process.env.PATH}:/usr/sbin:/sbin`,
      LANG: "C.UTF-8",
      PYTHONDONTWRITEBYTECODE: "1",
      ...TELEMETRY_OFF,
      ...variables,
    },
  };
}
