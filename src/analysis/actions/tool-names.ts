// What a tool does, from its name alone, so that it holds for agents that trajkit has never seen.
import { FINISHING_NAME, plainName } from "../../model/run/tool-name.js";
import type { Action } from "../../model/values.js";

const any = (...patterns: readonly string[]): RegExp => new RegExp(`^(?:${patterns.join("|")})$`);

const CHANGE =
  "edit|write|create|replace|patch|delete|remove|move|rename|copy|insert|append|modify|update|save|overwrite";
const SHOW = "read|view|open|cat|show|get|inspect|expand|load";
const FILE = "files?|notebook";
const AGENT = "(?:sub_?)?agents?";
const SEARCH_ENGINE =
  "duckduckgo|ddg|google(?=_search)|bing|baidu|brave|tavily|exa|serper|searx(?:ng)?|internet|online|wikipedia";

/** The first that fits decides. */
// biome-ignore format: one family a line
const NAMES: readonly (readonly [Action, RegExp])[] = [
  ["finish", FINISHING_NAME],
  ["plan", any(".{0,80}todo.{0,80}", "plan|planning|plan_(?:mode_respond|enter|exit)", "(?:create|update|write|edit|enter|exit)_plan(?:_mode)?|exit_spec_mode", "task_(?:create|get|list|update|tracker)", "(?:add|update|view|reorganize)_task(?:s|_?list)")],
  ["delegate", any(`task|new_task|oracle|${AGENT}|subagent_fork|sessions_spawn|delegate.{0,80}`, `(?:spawn|invoke|run|use|dispatch|call|launch|start)_${AGENT}`)],
  ["ask", any("ask|questions?|clarify", "ask_.{0,80}(?:user|human|question|clarification).{0,80}", "(?:request_|get_)?user_input")],
  ["web", any("(?:.{0,80}_)?web(?:_?(?:search|fetch|page).{0,80}|_.{0,80})?", "browse(?:r.{0,80}|_(?:interactive|page))?|fetch|http_.{0,80}", `(?:${SEARCH_ENGINE})_.{0,80}`, `search_(?:google|${SEARCH_ENGINE})`, "(?:fetch|read|open|visit|get|browse|scrape|crawl)_(?:url.{0,80}|website(?:_content)?)", "(?:fetch|visit|navigate|scrape)_page|navigate")],
  ["vcs", any("git(?:_.{0,80})?")],
  ["test", any("(?:run|execute)_(?:unit_)?tests?|pytest")],
  ["install", any("install_(?:python_)?(?:packages?|dependenc(?:y|ies))")],
  ["search", any("search|grep|glob|rg|ripgrep|find|finder|ls|list|(?:print_)?tree", "(?:.{0,80}_)?(?:grep|glob)(?:_.{0,80})?", "(?:file|code|codebase|semantic|symbol)_?(?:search|retrieval)(?:_agent)?|search_project|get_file_info", "(?:search|find)_(?:in_|for_)?(?:file|filename|dir|directory|code|codebase|symbol|pattern|by_name|reference|definition)s?(?:_.{0,80})?", "(?:list|expand|view|read)_(?:dir|directory|directories|folder)(?:_.{0,80})?|directory_tree|list_(?:files|code_.{0,80})")],
  ["edit", any("edit|editor|write|insert|replace|patch|multi_?edit|undo_edit|(?:edit|replace)_(?:code|lines?)", "str_?replace.{0,80}|search_(?:and_)?replace|find_and_replace.{0,80}|(?:multi_)?replace_string.{0,80}", "apply_?(?:patch|diff|edits?)", `(?:${CHANGE})_(?:\\w+_)?(?:${FILE})`, `(?:file|fs|notebook|text)_(?:${CHANGE}|change|editor|str_replace)`)],
  ["read", any("read|view|open|cat|goto|scroll_(?:up|down)|get_content|view_image|read_image", `(?:${SHOW})_(?:\\w+_)?(?:${FILE})(?:_(?:contents?|outline|structure|text.{0,80}))?`, `(?:file|fs|notebook)_(?:${SHOW})`)],
  ["run", any("(?:.{0,80}_)?i?python(?:_.{0,80})?|code_(?:interpreter|execution)|(?:js|node)_repl|build|compile", "(?:run|execute|exec)_(?:code|script|build|program|javascript|notebook_cell|cell)")],
];

/** Verbs that many business tools share, and that say enough only beside a file's path. */
const WITH_PATH: readonly (readonly [Action, RegExp])[] = [
  ["other", /dir(ectory)?$|folder$/],
  ["edit", new RegExp(`(?:^|_)(?:${CHANGE}|format)(?:_|$)`)],
  ["search", /(?:^|_)(?:search|find|list)(?:_|$)/],
  ["read", /(?:^|_)(?:read|view|open|code|lines?)(?:_|$)/],
];

/** A verb alone means files only in an agent's own tools. In `orders.delete` or `mcp__crm__list` it does not. */
const VERB_OF_SERVICE = /(?:__|[.:/])(?:search|find|list|edit|write|insert|replace|patch|read|view|open)$/i;
/** Beside the id of a record, these change a subscription or a ticket. */
const OF_RECORD = /^(?:create|update)_plan$|^complete_task$/;

export function actionOfName(name: string, keys: readonly string[], hasPath: boolean): Action {
  const plain = plainName(name);
  const isOfFiles = hasPath || keys.includes("path") || keys.includes("pattern");
  const isBusiness = OF_RECORD.test(plain)
    ? keys.some((key) => /(^id|_id|Id|^price)$/.test(key))
    : !isOfFiles && VERB_OF_SERVICE.test(name);
  const fits = ([, pattern]: readonly [Action, RegExp]): boolean => pattern.test(plain);
  const known = isBusiness ? undefined : (NAMES.find(fits) ?? (hasPath ? WITH_PATH.find(fits) : undefined));
  return known?.[0] ?? (/^web\.|(?<!repo_)browser|playwright|puppeteer|chrome/i.test(name) ? "web" : "other");
}
