// Builds samples/<source>/<name>.db from samples/sql/<source>/<name>.sql, which is the form that is edited.
// With arguments, it builds only those sources.
import { mkdirSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { DatabaseSync } from "@photostructure/sqlite";

for (const source of process.argv.length > 2 ? process.argv.slice(2) : readdirSync("samples/sql")) {
  mkdirSync(`samples/${source}`, { recursive: true });
  for (const name of readdirSync(`samples/sql/${source}`)) {
    const path = `samples/${source}/${name.replace(/\.sql$/, ".db")}`;
    rmSync(path, { force: true });
    const database = new DatabaseSync(path);
    database.exec(`PRAGMA page_size = 512; ${readFileSync(`samples/sql/${source}/${name}`, "utf8")}`);
    database.close();
  }
}
