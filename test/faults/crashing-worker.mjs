// Preloaded into a command. A worker ends without a word when it meets a marked record.
import { isMainThread } from "node:worker_threads";

const { parse } = JSON;
if (!isMainThread)
  JSON.parse = (text, reviver) => (text.includes("crash-here") ? process.exit(1) : parse(text, reviver));
