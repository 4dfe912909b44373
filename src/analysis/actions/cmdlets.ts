// PowerShell's cmdlets and .NET's methods that read, search and edit files.
import type { Command } from "../shell/parse.js";
import { copying, editing, type Program } from "./file-effects.js";
import { nameOfFile } from "./files.js";
import { cmdletArguments, hasOption } from "./operands.js";
import type { Edit, Effect } from "./operation.js";

const PATH = /^-(literal|file)?path$/i;
const DESTINATION = /^-(destination|newname)$/i;
const LISTS_FILES = /^(get-childitem|gci|get-item|dir|ls)$/i;

const listed = (paths: string | undefined): string[] => paths?.split(",").filter(Boolean) ?? [];

/** Whether `cp` or `mv` is the cmdlet of that name. */
export const hasCmdletParameter = (args: readonly string[]): boolean =>
  hasOption(args, PATH) || hasOption(args, DESTINATION);

const getContent: Program = ({ args }) => {
  const reads = listed(cmdletArguments(args, PATH)[0]);
  return { action: "read", reads, hides: reads.length === 0 ? "reads" : undefined };
};

/** A script block ends what the parser knows of a pipeline. */
const mayGetFiles = ({ pipedFrom }: Command): boolean =>
  !pipedFrom || LISTS_FILES.test(pipedFrom.words[0] ?? "") || (!!pipedFrom.pipedFrom && mayGetFiles(pipedFrom));

const selectString: Program = ({ args }, command) => {
  const [, paths] = cmdletArguments(args, /^-pattern$/i, PATH);
  if (paths !== undefined) return { action: "search", reads: listed(paths) };
  return mayGetFiles(command) ? { hides: "reads" } : {};
};

export const itemCopier =
  (moves: boolean): Program =>
  ({ args }) => {
    const [sources, target] = cmdletArguments(args, PATH, DESTINATION);
    return copying(listed(sources), target, moves);
  };

/** The new name is given without a folder, and the file stays in its own. */
const renamer: Program = ({ args }) => {
  const [source = "", name] = cmdletArguments(args, PATH, DESTINATION);
  const folder = source.slice(0, source.length - nameOfFile(source).length);
  return copying(listed(source), name && folder + nameOfFile(name), true);
};

const contentWriter =
  (kind: Edit["kind"]): Program =>
  ({ args }, { pipedFrom }) => {
    const [path, value] = cmdletArguments(args, PATH, /^-value$/i);
    return editing(listed(path), hasOption(args, /^-append$/i) ? "append" : kind, {
      added: value ?? pipedFrom?.words[0],
    });
  };

const FILE_METHOD = /^\[(?:system\.)?io\.file\]::(read|write|append|delete)/;

/** As in `[IO.File]::ReadAllText("a.txt")`. */
export function effectOfMethod(name: string, { inner }: Command): Effect | undefined {
  const verb = FILE_METHOD.exec(name)?.[1] as "read" | Edit["kind"] | undefined;
  if (verb === undefined) return undefined;
  const paths = inner?.inner ? [] : listed(inner?.words[0]).slice(0, 1);
  if (verb !== "read") return editing(paths, verb);
  return { action: "read", reads: paths, hides: paths.length === 0 ? "reads" : undefined };
}

// biome-ignore format: one family a line
export const CMDLETS: readonly (readonly [names: string, Program])[] = [
  ["get-content gc import-csv", getContent],
  ["select-string sls", selectString],
  ["get-childitem gci get-item test-path get-command resolve-path", () => ({ action: "search" })],
  ["remove-item ri", ({ args }) => editing(listed(cmdletArguments(args, PATH)[0]), "delete")],
  ["copy-item", itemCopier(false)],
  ["move-item", itemCopier(true)],
  ["rename-item ren", renamer],
  ["set-content clear-content out-file tee-object", contentWriter("write")],
  ["add-content", contentWriter("append")],
  ["new-item ni", (invocation, command) => (hasOption(invocation.args, /^directory$/i) ? {} : contentWriter("write")(invocation, command))],
];
