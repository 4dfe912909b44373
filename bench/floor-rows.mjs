// The floor for an OpenCode store: one thread scans it in place, parses each row's JSON and keeps nothing.
import { DatabaseSync } from "@photostructure/sqlite";

const database = new DatabaseSync(process.argv[2], { readOnly: true });
let parsed = 0;
for (const table of ["message", "part"]) {
  for (const { data } of database.prepare(`SELECT data FROM ${table}`).iterate()) {
    JSON.parse(data);
    parsed++;
  }
}
console.log(parsed);
