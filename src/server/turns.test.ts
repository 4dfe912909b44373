import { setImmediate } from "node:timers/promises";
import { expect, test } from "vitest";
import { Turns } from "./turns.js";

test("tasks past the bound wait in order, and a cancelled one never starts", async () => {
  const turns = new Turns(2);
  const started = new Map<string, () => void>();
  const cancel = new AbortController();
  const take = (name: string, signal = new AbortController().signal) =>
    turns.take(signal, () => new Promise<void>((resolve) => started.set(name, resolve)));
  const [, , cancelled] = [take("a"), take("b"), take("c", cancel.signal), take("d"), take("e")];
  cancel.abort();
  await cancelled;
  expect([...started.keys()]).toEqual(["a", "b"]);
  started.get("a")?.();
  await setImmediate();
  expect([...started.keys()]).toEqual(["a", "b", "d"]);
});
