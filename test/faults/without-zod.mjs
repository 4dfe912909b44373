// Preloaded into a command, which then fails if it loads zod.
import { register } from "node:module";

const hook = `export function resolve(name, context, next) {
  if (name === "zod") throw new Error("zod was loaded");
  return next(name, context);
}`;
register(`data:text/javascript,${encodeURIComponent(hook)}`);
