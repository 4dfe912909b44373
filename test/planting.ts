// Copies a sample with a marker in chosen classes of place. A class is a key, a column, or a kind of line.
import { copyFileSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join, relative } from "node:path";
import { DatabaseSync } from "@photostructure/sqlite";
import { tryJson } from "../src/base/json.js";
import { filesUnder } from "./support.js";

/** It is a plain word, so a filter that goes by shape lets it through. */
export const MARKER = "zqmark";
/** Planted as well in each text that is more than one name. */
export const PROSE_MARKER = "zqprose";

type Chosen = (place: string) => boolean;
type Planter = { chosen: Chosen; marker: string; marked: (text: string) => string };

const withMarkers = (text: string) => text + MARKER + (/^[\w$./:-]*$/.test(text) ? "" : PROSE_MARKER);

function inJson(value, name: string, planter: Planter) {
  const { chosen, marker, marked } = planter;
  if (typeof value === "string") {
    const inner = /^\s*[[{]/.test(value) ? tryJson(value) : undefined;
    if (inner) return JSON.stringify(inJson(inner, name, planter));
    return chosen(`value of ${name}`) ? marked(value) : value;
  }
  if (Array.isArray(value)) return value.map((item) => inJson(item, name, planter));
  if (typeof value !== "object" || value === null) return value;
  const entries = Object.entries(value).map(([key, item]) => [key, inJson(item, key, planter)]);
  if (chosen(`key in ${name}`)) entries.push([marker, marker]);
  return Object.fromEntries(entries);
}

function inText(text: string, planter: Planter) {
  const { chosen, marked } = planter;
  const whole = tryJson(text);
  if (whole) return `${JSON.stringify(inJson(whole, "$", planter))}\n`;
  const inLine = (line: string) => {
    const record = line.startsWith("{") && tryJson(line);
    if (record) return JSON.stringify(inJson(record, "$", planter));
    return line.trim() && chosen(`line ${line.trim().slice(0, 4)}`) ? marked(line) : line;
  };
  return text.split("\n").map(inLine).join("\n");
}

function inDatabase(path: string, planter: Planter) {
  const database = new DatabaseSync(path);
  database.exec("PRAGMA synchronous = OFF; PRAGMA foreign_keys = OFF; PRAGMA ignore_check_constraints = ON; BEGIN");
  for (const { name } of database.prepare("SELECT name FROM sqlite_master WHERE type = 'table'").all()) {
    for (const { at_row, ...cells } of database.prepare(`SELECT rowid AS at_row, * FROM "${name}"`).all()) {
      for (const [column, cell] of Object.entries(cells)) {
        if (typeof cell !== "string") continue;
        const update = database.prepare(`UPDATE "${name}" SET "${column}" = ? WHERE rowid = ?`);
        update.run(inJson(cell, column, planter), at_row);
      }
    }
  }
  database.exec("COMMIT");
  database.close();
}

/** A `word` takes the place of the markers, and stands apart from the text before it. */
export function plant(sample: string, folder: string, chosen: Chosen, word?: string) {
  const planter = { chosen, marker: word ?? MARKER, marked: word ? (text) => `${text}:${word}` : withMarkers };
  for (const file of filesUnder(sample)) {
    const steps = relative(dirname(sample), file).split(/[\\/]/);
    const copy = join(folder, ...steps.map((step) => (chosen(`name ${step}`) ? MARKER + step : step)));
    mkdirSync(dirname(copy), { recursive: true });
    if (file.endsWith(".db")) {
      copyFileSync(file, copy);
      inDatabase(copy, planter);
    } else writeFileSync(copy, inText(readFileSync(file, "utf8"), planter));
  }
}
