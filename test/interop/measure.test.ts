import { expect, test } from "vitest";
import { measure } from "../../bench/measure.js";
import { folderWith } from "../support.js";

test("peak memory adds up the processes of a tree", async () => {
  // Each holds its memory until a while after both have it.
  const hold = `
    globalThis.held = Buffer.alloc(2e8, 1);
    fs.writeFileSync(process.argv[1], "");
    setInterval(() => fs.existsSync("a") && fs.existsSync("b") && setTimeout(process.exit, 1000), 50);`;
  const command = ["sh", "-c", '"$0" -e "$1" a & "$0" -e "$1" b; wait', process.execPath, hold];
  expect((await measure({ command }, folderWith())).peakBytes).toBeGreaterThan(4e8);
});

test("an exit code that was not expected is a failure", async () => {
  const command = ["sh", "-c", "echo done; echo broken >&2; exit 2"];
  await expect(measure({ command }, folderWith())).rejects.toThrow("exit 2\nbroken");
  expect((await measure({ command, exitCodes: [2] }, folderWith())).stdout).toBe("done\n");
});
