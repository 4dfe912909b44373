// A log as plain values, which a test can edit and write to a new folder.
import { cpSync, mkdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { basename, dirname, join, relative } from "node:path";
import { DatabaseSync } from "@photostructure/sqlite";
import { parse, stringify } from "yaml";
import { filesUnder, folderWith, jsonl } from "../support.js";

/** Marks JSON that the log holds as text, so that an edit reaches into it. */
export const AS_TEXT = "(json)";

export function mapTree(value, change) {
  if (Array.isArray(value)) return change(value.map((item) => mapTree(item, change)));
  if (value === null || typeof value !== "object" || ArrayBuffer.isView(value)) return change(value);
  return change(Object.fromEntries(Object.entries(value).map(([key, member]) => [key, mapTree(member, change)])));
}

function attempt(make) {
  try {
    return make();
  } catch {
    return undefined;
  }
}

const unwrap = (tree) =>
  mapTree(tree, (value) => {
    const inner = typeof value === "string" && /^[[{]/.test(value) && attempt(() => JSON.parse(value));
    return inner ? { [AS_TEXT]: unwrap(inner) } : value;
  });

const wrap = (tree) => mapTree(tree, (value) => (value?.[AS_TEXT] ? JSON.stringify(value[AS_TEXT]) : value));

function withDatabase(path, use) {
  const database = new DatabaseSync(path);
  try {
    database.exec("PRAGMA synchronous = OFF; PRAGMA foreign_keys = OFF; PRAGMA ignore_check_constraints = ON");
    return use(database);
  } finally {
    database.close();
  }
}

function tablesOf(path) {
  const copy = join(folderWith(), "copy.db");
  cpSync(path, copy);
  return withDatabase(copy, (database) => {
    const tables = database.prepare("SELECT name FROM sqlite_schema WHERE sql LIKE 'CREATE TABLE%'").all();
    const names = tables.map(({ name }) => name).filter((name) => !/^sqlite_|_fts/.test(name));
    return Object.fromEntries(names.map((name) => [name, database.prepare(`SELECT * FROM "${name}"`).all()]));
  });
}

function writeTables(path, tables) {
  withDatabase(path, (database) => {
    for (const [name, rows] of Object.entries(tables)) {
      database.exec(`DELETE FROM "${name}"`);
      for (const row of rows) {
        const columns = Object.keys(row);
        const sql = `INSERT INTO "${name}" ("${columns.join('", "')}") VALUES (${columns.map(() => "?")})`;
        database.prepare(sql).run(...Object.values(row));
      }
    }
  });
}

const linesOf = (text) => text.split("\n").filter((line) => line.trim());

/** The first that reads a file is its form. Any other file is copied as it is. */
const FORMS = {
  database: { read: (path, text) => text.startsWith("SQLite format 3") && tablesOf(path), write: writeTables },
  lines: {
    read: (_, text) => linesOf(text).length > 1 && linesOf(text).map((line) => JSON.parse(line)),
    write: (path, value) => writeFileSync(path, jsonl(value)),
  },
  document: {
    read: (_, text) => JSON.parse(text),
    write: (path, value) => writeFileSync(path, jsonl([value])),
  },
  indented: { read: () => false, write: (path, value) => writeFileSync(path, JSON.stringify(value, null, 2)) },
  yaml: {
    read: (path, text) => /\.ya?ml$/.test(path) && parse(text),
    write: (path, value) => writeFileSync(path, stringify(value)),
  },
};

function loadFile(path, name) {
  const bytes = readFileSync(path);
  for (const [form, { read }] of Object.entries(FORMS)) {
    const value = attempt(() => read(path, bytes.toString()));
    if (value) return { name, bytes, form, value: unwrap(value) };
  }
  return { name, bytes };
}

/** The files of a PATH. Their names start with the PATH's own. */
export const loadLog = (path) =>
  filesUnder(path).map((file) =>
    loadFile(file, statSync(path).isFile() ? basename(file) : relative(dirname(path), file)),
  );

export function saveLog(files, folder = folderWith()) {
  for (const { name, bytes, form, value } of files) {
    const path = join(folder, name);
    mkdirSync(dirname(path), { recursive: true });
    if (!form || form === "database") writeFileSync(path, bytes);
    FORMS[form]?.write(path, wrap(value));
  }
  return folder;
}

/** Each object and list in a log. Those of one `kind` have the same place and role in the format. */
export function* nodesOf(files) {
  function* visit(value, kind, steps, isTable) {
    if (value === null || typeof value !== "object" || ArrayBuffer.isView(value)) return;
    const role = [value.type, value.role, value.kind].find((name) => typeof name === "string" && name.length < 40);
    const own = role === undefined ? kind : `${kind}<${role}>`;
    // A table's columns are fixed by its schema, and a wrapper is no part of the log.
    yield { value, kind: own, steps, isFixed: value[AS_TEXT] !== undefined || (isTable && steps.length <= 4) };
    for (const [key, member] of Object.entries(value))
      yield* visit(member, Array.isArray(value) ? `${own}[]` : `${own}.${key}`, [...steps, key], isTable);
  }
  for (const [index, { value, form }] of files.entries())
    yield* visit(value, "$", [index, "value"], form === "database");
}

/** A copy of the log, in which `edit` has changed these nodes. */
export function edited(files, nodes, edit) {
  const copy = files.map((file) => ({ ...file, value: structuredClone(file.value) }));
  for (const node of nodes.map(({ steps }) => steps.reduce((value, step) => value[step], copy))) edit(node);
  return copy;
}
