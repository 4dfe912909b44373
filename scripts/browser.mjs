// Starts the built server and the system's Chromium, for the browser tests and the screenshots.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, join } from "node:path";
import { createInterface } from "node:readline";
import { chromium } from "playwright-core";

const CHROMIUM_NAMES = ["chromium", "chromium-browser", "google-chrome"];

export function launchChromium() {
  const folders = (process.env.PATH ?? "").split(delimiter);
  const onPath = CHROMIUM_NAMES.flatMap((name) => folders.map((folder) => join(folder, name))).find(existsSync);
  const executablePath = process.env.CHROMIUM_PATH ?? onPath;
  if (!executablePath) throw new Error("Chromium is not on PATH. Install it, or set CHROMIUM_PATH.");
  return chromium.launch({
    executablePath,
    // No name resolves, so that neither the page nor the browser itself can leave the machine.
    args: [
      "--disable-background-networking",
      "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1, EXCLUDE localhost",
    ],
  });
}

/** The server's home and temporary files are in a folder of its own, which `stop` removes unless it was given. */
export async function startServer(args = [], givenHome = "") {
  const home = givenHome || mkdtempSync(join(tmpdir(), "trajkit-browser-"));
  const child = spawn(process.execPath, ["dist/cli.js", "serve", "--no-open", "--port", "0", ...args], {
    env: { ...process.env, HOME: home, USERPROFILE: home, TMPDIR: home, TEMP: home, APPDATA: "", XDG_CONFIG_HOME: "" },
    stdio: ["ignore", "pipe", "inherit"],
  });
  const exited = once(child, "exit");
  const stop = async () => {
    child.kill();
    await exited;
    if (!givenHome) rmSync(home, { recursive: true, force: true });
  };
  for await (const line of createInterface(child.stdout)) {
    const [url] = /http:\/\/\S+:\d+/.exec(line) ?? [];
    if (url) return { url, home, stop };
  }
  await stop();
  throw new Error("The server ended without printing its address.");
}
