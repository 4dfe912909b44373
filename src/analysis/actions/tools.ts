// What a call of a tool other than a shell does, from the tool's name and the usual names of arguments.
import {
  asArray,
  asName,
  asObject,
  asString,
  isAbsent,
  isObject,
  type JsonObject,
  unwrapJson,
} from "../../base/json.js";
import type { Edit, Effect } from "./operation.js";
import { editsInPatch } from "./patches.js";
import { actionOfName } from "./tool-names.js";

const PATH =
  /^(?:(?:absolute|relative|target|notebook|file|search)_?)?(?:path|file)s?$|^file_?names?$|^uri$|^pathInProject$/i;
const OLD_TEXT = /^(?:old(?:_?(?:str|string|text|content))?|search|find|TargetContent)$/i;
const NEW_TEXT =
  /^(?:new(?:_?(?:str|string|text|content|source|code))?|replace(?:ment)?(?:_?(?:text|content))?|insert_text|code_edit|code)$/i;
const WHOLE_TEXT = /^(?:(?:initial_|file_|code)?contents?|(?:file_)?text)$/i;
const PATCH = /^(?:input|patch(?:_?text)?|(?:unified_)?diff)$/i;
const SEVERAL = /^(?:edits?|changes|replacements|replacement_?chunks|operations?)$/i;
const SOURCE = /^(?:source|src|from|old)_?(?:path|file)?$/i;
const TARGET = /^(?:destination|dest|to|new)_?(?:path|file)?$/i;

/** One editor tool may do all of these, by a word in its arguments. */
const VIEWS = /^(view|read|open|show)$/;
const KINDS: readonly (readonly [RegExp, Edit["kind"]])[] = [
  [/undo/i, "restore"],
  [/delete|remove/i, "delete"],
  [/append/i, "append"],
];

export const isPatchArgument = (name: string): boolean => PATCH.test(name);

function valueUnder(args: JsonObject, name: RegExp): unknown {
  for (const key in args) if (name.test(key) && !isAbsent(args[key])) return args[key];
  return undefined;
}

const textUnder = (args: JsonObject, name: RegExp): string | undefined => asString(valueUnder(args, name));

function pathsIn(args: JsonObject): string[] {
  const paths = [valueUnder(args, PATH) ?? args.target].flat();
  return paths.flatMap((item) => asName(isObject(item) ? valueUnder(item, PATH) : item) ?? []);
}

/** `verb` is the tool's name, with the word that says what an editor is to do. */
function editsIn(args: JsonObject, verb: string, outerPath?: string): Edit[] {
  const paths = pathsIn(args);
  const path = paths[0] ?? outerPath;
  const several = outerPath === undefined ? unwrapJson(valueUnder(args, SEVERAL)) : undefined;
  const items = (isObject(several) ? [several] : asArray(several)).filter(isObject);
  if (items.length > 0)
    return items.flatMap((item) => editsIn(item, asString(item.kind ?? item.type) ?? "", path ?? ""));
  const patch = textUnder(args, PATCH);
  if (patch !== undefined) return editsInPatch(patch, path || undefined);
  const [source, target] = [textUnder(args, SOURCE) ?? path, textUnder(args, TARGET)];
  if (source && target && /move|rename|copy/i.test(verb))
    return [
      ...(/copy/i.test(verb) ? [] : [{ path: source, kind: "delete" } as const]),
      { path: target, kind: "write" },
    ];
  const [removed, added, whole] = [OLD_TEXT, NEW_TEXT, WHOLE_TEXT].map((name) => textUnder(args, name));
  const isWhole =
    removed === undefined && (/write|create|save|^add/i.test(verb) || (whole !== undefined && !/insert/i.test(verb)));
  const kind = KINDS.find(([pattern]) => pattern.test(verb))?.[1] ?? (isWhole ? "write" : "change");
  return (paths.length > 0 ? paths : path ? [path] : []).map((each) => ({
    path: each,
    kind,
    removed,
    added: added ?? whole,
  }));
}

export function effectOfTool(name: string, given: unknown): Effect {
  const args = typeof given === "string" ? { input: given } : asObject(given);
  const paths = pathsIn(args);
  const action = actionOfName(name, Object.keys(args), paths.length > 0 && valueUnder(args, PATH) !== undefined);
  if (action === "read") {
    const reads = [...paths, ...asArray(args.operations).filter(isObject).flatMap(pathsIn)];
    // A viewer's `scroll_down` stays in the file that is open.
    return { action, reads, hides: reads.length === 0 && /read|file/i.test(name) ? "reads" : undefined };
  }
  // A search of names shows no content.
  if (action === "search") return { action, reads: /grep|rg|search/i.test(name) ? paths : undefined };
  if (action !== "edit") return { action };
  const verb = asString(args.command ?? args.mode ?? args.action ?? args.operation) ?? "";
  if (VIEWS.test(verb)) return { action: "read", reads: paths };
  const edits = editsIn(args, `${name} ${verb}`);
  return { action, edits, hides: edits.length === 0 ? "edits" : undefined };
}
