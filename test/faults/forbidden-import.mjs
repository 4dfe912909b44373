// Preloaded into a command, which then fails if it imports a name that starts with FORBIDDEN.
import { register } from "node:module";

const hook = `export function resolve(name, context, next) {
  if (name.startsWith(${JSON.stringify(process.env.FORBIDDEN)})) throw new Error("a forbidden import");
  return next(name, context);
}`;
register(`data:text/javascript,${encodeURIComponent(hook)}`);
