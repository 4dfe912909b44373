import { setImmediate } from "node:timers/promises";
import { expect, test } from "vitest";
import { Limiter } from "./limiter.js";

test("tasks past the bound wait in order, and a cancelled one never starts", async () => {
  const limiter = new Limiter(2);
  const started = new Map<string, () => void>();
  const cancel = new AbortController();
  const run = (name: string, signal = new AbortController().signal) =>
    limiter.run(signal, () => new Promise<void>((resolve) => started.set(name, resolve)));
  const [, , cancelled] = [run("a"), run("b"), run("c", cancel.signal), run("d"), run("e")];
  cancel.abort();
  await cancelled;
  expect([...started.keys()]).toEqual(["a", "b"]);
  started.get("a")?.();
  await setImmediate();
  expect([...started.keys()]).toEqual(["a", "b", "d"]);
});
