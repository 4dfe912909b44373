// Preloaded into a command. It stands in for a huge file: reading says that it has begun, and never ends.
import { writeSync } from "node:fs";

const { parse } = JSON;
JSON.parse = (text, reviver) => {
  if (!text.includes('"never-ends"')) return parse(text, reviver);
  writeSync(1, "reading\n");
  for (;;) parse(text);
};
