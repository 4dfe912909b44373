// Preloaded into a command, to report what it used.
const { existsSync, readFileSync, writeSync } = require("node:fs");
const { isMainThread } = require("node:worker_threads");

/** On Linux, `maxRSS` starts from the size of the process that started this one. */
function ownPeak() {
  const status = "/proc/self/status";
  return existsSync(status) ? { maxRSS: Number(/VmHWM:\s*(\d+)/.exec(readFileSync(status, "utf8"))[1]) } : {};
}

if (isMainThread) process.on("exit", () => writeSync(3, JSON.stringify({ ...process.resourceUsage(), ...ownPeak() })));
