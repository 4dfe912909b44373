import { wordedCause } from "../base/errors.js";
import type { ChildMessage } from "./run.js";

/** Makes this child process do the one order that it is sent, answer and exit. It ends with the server too. */
export function answerOrder<Order, Result>(work: (order: Order) => Promise<Result>): void {
  process.on("disconnect", () => process.exit());
  process.once("message", async (order: Order) => {
    const end = await work(order).catch((error: unknown) => ({ error: wordedCause(error) }));
    process.send?.({ end } satisfies ChildMessage<Result>, () => process.exit());
  });
}
