import { expect, test } from "vitest";
import { parseTools } from "../../analysis/lint/tools-file.js";
import { outcomeOf } from "./outcome.js";

test.each([
  [{ pointer: "/s", in: ["no"] }, { content: '{"s":"no"}' }, "failed"],
  [{ pointer: "s", equals: false }, { content: '{"s":0}' }, "succeeded"],
  [{ pointer: "/a~1b/0", equals: null }, { content: '{"a/b":[null]}' }, "failed"],
  [{ pointer: "/s", equals: 1 }, { content: "{}" }, "unknown"],
  [{ pointer: "/s", equals: 1, optional: true }, { content: "{}" }, "succeeded"],
  [{ pointer: "/e" }, { content: '{"e":null}' }, "succeeded"],
  [{ pointer: "/e" }, { content: '{"e":1}' }, "failed"],
  [{ pointer: "/e" }, { content: '{"e":', truncated: true }, "unknown"],
  [{ pointer: "/e" }, {}, "unknown"],
  [{ pointer: "", contains: '"ok": false' }, { content: '{"ok":false}' }, "failed"],
  [{ pointer: "", contains: '"b":1,"a"' }, { content: '{"b":1,"a":2}' }, "failed"],
  [{ pointer: "/e", matches: "." }, { content: '{"e":null}' }, "succeeded"],
  [{ pointer: "", matches: "(" }, { content: "x", isError: false }, "unknown"],
  [{ pointer: "", matches: "^(\\w+\\s?)*$" }, { content: `${"plain words ".repeat(20)}!` }, "succeeded"],
  [{ pointer: "", matches: "(?<!no )errors" }, { content: "3 errors" }, "failed"],
  [{ pointer: "", matches: "(?<!no )errors" }, { content: "no errors" }, "succeeded"],
  [undefined, { isError: true, failure: "refused" }, "stopped"],
  [undefined, { isError: true }, "failed"],
  [undefined, { isError: false }, "succeeded"],
])("%j on %j", (failure_when, part, kind) => {
  const spec = parseTools({ a: { metadata: { failure_when } } }).tools.get("a");
  expect(outcomeOf({ part, value: part.content, call: { tool: { spec } } }).kind).toBe(kind);
});
