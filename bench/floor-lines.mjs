// The floor for JSON Lines: one thread streams each file, parses each line and keeps nothing. It prints their number.
import { createReadStream, readdirSync } from "node:fs";
import { join } from "node:path";

const NEWLINE = 0x0a;
const [folder] = process.argv.slice(2);

let parsed = 0;
for (const name of readdirSync(folder, { recursive: true })) {
  if (!name.endsWith(".jsonl")) continue;
  const pending = [];
  for await (const chunk of createReadStream(join(folder, name), { highWaterMark: 2 ** 20 })) {
    let from = 0;
    for (let to = chunk.indexOf(NEWLINE); to !== -1; to = chunk.indexOf(NEWLINE, from)) {
      // Lines are decoded one by one: one wide character in a whole chunk would slow the parsing of all its lines.
      const line = pending.length
        ? Buffer.concat([...pending.splice(0), chunk.subarray(from, to)]).toString()
        : chunk.toString("utf8", from, to);
      JSON.parse(line);
      parsed++;
      from = to + 1;
    }
    pending.push(chunk.subarray(from));
  }
}
console.log(parsed);
