import { spawn } from "node:child_process";
import { lookUp } from "../base/json.js";

const OPENERS = { darwin: ["open"], win32: ["rundll32", "url.dll,FileProtocolHandler"] } as const;

export function openBrowser(address: string, onFailure: () => void): void {
  const [program, ...flags] = lookUp<readonly [string, ...string[]]>(OPENERS, process.platform) ?? ["xdg-open"];
  // It is detached, so that stopping the server does not close the browser.
  spawn(program, [...flags, address], { stdio: "ignore", detached: true })
    .on("error", onFailure)
    .on("exit", (code) => code && onFailure())
    .unref();
}
