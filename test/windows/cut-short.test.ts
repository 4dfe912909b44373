// A run that is cut short while a store's copy is open must still remove it, which `onWindows` checks.
import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { sample } from "../support.js";
import { onWindows, windowsFolderWith } from "./support.js";

/** There is no console to press Ctrl-C in, so these raise the events that Node would. */
const CTRL_C = 'process.emit("SIGINT", "SIGINT")';
const CLOSED_PIPE = 'process.stdout.emit("error", Object.assign(new Error(), { code: "EPIPE" }))';

/** A worker has the main thread raise the event, and stays in the store meanwhile. */
const fromWorker = (event: string) => `
  const channel = new BroadcastChannel("cut");
  channel.onmessage = () => ${event};
  channel.unref();
  function check() {
    channel.postMessage("now");
    for (;;);
  }`;

test.each([
  ["Ctrl-C", "0", `const check = () => ${CTRL_C};`, { code: 130 }],
  ["Ctrl-C", "1", fromWorker(CTRL_C), { code: 130 }],
  ["a closed pipe", "1", fromWorker(CLOSED_PIPE), { code: 141 }],
  [
    "a worker's death",
    "1",
    "const check = () => process.exit(1);",
    { stderr: expect.stringContaining("worker exited") },
  ],
])("%s, with --jobs %s", async (_, jobs, check, ending) => {
  const plugin = `${check}
    export const apiVersion = 1;
    export default () => ({
      rules: [{ id: "CUT1", findingType: "cut", title: "Cut", explanation: "Cuts.", tiers: ["hard_defect"], check }],
    });`;
  const cwd = windowsFolderWith({ "a.db": readFileSync(sample("hermes/state.db")), "cut.mjs": plugin });
  expect(await onWindows(["check", "a.db", "--plugin", "cut.mjs", "--jobs", jobs], cwd)).toMatchObject(ending);
});
