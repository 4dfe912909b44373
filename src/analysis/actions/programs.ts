// What each program does. One that is not known here is taken to run something.
import { lookUp } from "../../base/json.js";
import type { Action } from "../../model/values.js";
import type { Invocation } from "../shell/invocation.js";
import { INTERPRETER, inputOf, runsStdin } from "../shell/nested.js";
import type { Command } from "../shell/parse.js";
import { CMDLETS, effectOfMethod } from "./cmdlets.js";
import { editorEffect } from "./editor-commands.js";
import type { Program } from "./file-effects.js";
import { editsInPlace, FILE_PROGRAMS } from "./file-programs.js";
import { git } from "./git.js";
import { effectsOfCode } from "./inline-code.js";
import { hasOption, operandsOf, valuesOf } from "./operands.js";
import type { Effect } from "./operation.js";
import { runsTests } from "./test-runners.js";

const does =
  (action?: Action): Program =>
  () => ({ action });

const echo: Program = ({ args }) => (/^\w+_FINAL_OUTPUT$/.test(args[0] ?? "") ? { action: "finish" } : {});

/** A virtual environment is often named `.env`. PowerShell's scripts are run this way too. */
const source: Program = ({ args: [path = ""] }) => {
  if (/activate(\.\w+)?$/i.test(path)) return {};
  return { action: /\.ps1$/i.test(path) ? "run" : undefined, reads: [path] };
};

// biome-ignore format: one family a line
const FAMILIES: readonly (readonly [names: string, Program])[] = [
  ...FILE_PROGRAMS,
  ...CMDLETS,
  ["for done fi esac case in function select return break continue exit true false : [ [[ test read local declare", does()],
  ["cd pushd popd pwd export unset set shopt alias trap ulimit umask activate deactivate nvm hash", does()],
  ["sleep wait mkdir md mktemp chmod chown clear cls chcp yes seq tr basename dirname expr", does()],
  ["ps pgrep kill pkill killall jobs fg bg disown lsof top netstat ss tasklist taskkill fuser", does()],
  ["date whoami id hostname uname printenv df free nproc uptime history", does()],
  ["foreach foreach-object % where-object ? try catch finally elseif param throw switch", does()],
  ["echo printf", echo],
  ["source .", source],
  ["command", does("search")],
  ["where", (_, { pipedFrom }) => (pipedFrom ? {} : { action: "search" })],
  ["git", git],
  ["gh glab hg svn jj", does("vcs")],
  ["curl wget http https iwr irm invoke-webrequest invoke-restmethod", does("web")],
  ["submit", does("finish")],
  ["str_replace_editor search_dir search_file find_file goto scroll_up scroll_down", editorEffect],
];
const PROGRAMS = new Map(
  FAMILIES.flatMap(([names, program]) => names.split(" ").map((name) => [name, program] as const)),
);

/** The cmdlets that only shape output, move about, or ask of the machine. */
const QUIET_CMDLET =
  /^(write|select|format|sort|measure|group|out|convert(to|from)|get|set|push|pop|stop|wait|join|split|new|add|import)-[a-z]+$|^start-sleep$/;
/** A value or an operator of PowerShell, or a line of text that was typed into some program. */
const NO_PROGRAM = /^[-+=,[\d@#*]|^\.\w+$|^[^\\/]*\s|^$/;

const isDryRun = ({ name, args }: Invocation): boolean =>
  hasOption(args, /^(--dry-run|-whatif)$/i) || (/^(rsync|git)$/.test(name) && hasOption(args, /^-[a-zA-Z]{0,9}n/));

const JS_INSTALL = /^(install|i|ci|add|update|upgrade|up|)$/;
const INSTALL = /^(install|reinstall|add|upgrade)$/;
const OS_INSTALL = /^(install|reinstall|add|upgrade|update)$/;
// biome-ignore format: one family a line
const INSTALLS: Readonly<Record<string, RegExp>> = {
  npm: /^(install|i|ci|add|update)$/, pnpm: JS_INSTALL, yarn: JS_INSTALL, bun: /^(install|i|add|update)$/,
  pip: INSTALL, pip3: INSTALL, pipx: INSTALL, uv: /^(add|sync|(pip|tool|python) (install|sync))$/, poetry: INSTALL, pipenv: INSTALL, pdm: INSTALL,
  conda: /^(install|create|env create)$/, mamba: /^(install|create)$/, micromamba: /^(install|create)$/,
  apt: OS_INSTALL, "apt-get": OS_INSTALL, apk: OS_INSTALL, yum: OS_INSTALL, dnf: OS_INSTALL, zypper: OS_INSTALL, brew: OS_INSTALL,
  choco: INSTALL, winget: INSTALL, scoop: INSTALL,
  cargo: INSTALL, rustup: /^(install|(toolchain|component|target) (install|add))$/, go: /^(get|install|mod (download|tidy))$/,
  gem: INSTALL, bundle: /^(install|add|update|)$/, composer: /^(install|require|update)$/, cpanm: /^/,
  dotnet: /^(restore|add package|tool install)$/, flutter: /^pub (get|add)$/, dart: /^pub (get|add)$/, playwright: INSTALL,
};

function installs({ name, args }: Invocation): boolean {
  const subcommand = lookUp(INSTALLS, name.replace(/\.cmd$/, ""));
  if (!subcommand || /^(-v|--version|--help)$/.test(args[0] ?? "")) return false;
  const [first = "", second] = operandsOf(args, /^(-[CFo]|--(prefix|dir|cwd|filter))$/);
  return subcommand.test(first) || subcommand.test(`${first} ${second}`);
}

/** The program's text, where an interpreter is given it in the script. */
function codeOf(invocation: Invocation, command: Command): string | undefined {
  if (!INTERPRETER.test(invocation.name)) return undefined;
  const [given] = valuesOf(invocation.args, /^(-[cerp]|--eval)$/);
  return given ?? (runsStdin(invocation) ? (inputOf(command) ?? command.pipedFrom?.words[0]) : undefined);
}

/** `word` is the program as it was written, with its folder. */
export function effectsOfProgram(invocation: Invocation, word: string, command: Command): Effect[] {
  const { name } = invocation;
  // A project's own `bin/test` or `./sort` only shares its name with one of these.
  const isOwn = /^(\.[\\/]|\w[^:]*[\\/])/.test(word);
  const program = isOwn || (INTERPRETER.test(name) && !editsInPlace(invocation)) ? undefined : PROGRAMS.get(name);
  const effect = program ? program(invocation, command) : effectOfMethod(name, command);
  if (effect?.edits && isDryRun(invocation)) return [{ action: name === "git" ? "vcs" : "run" }];
  if (effect) return [effect];
  if (runsTests(invocation, word)) return [{ action: "test" }];
  if (installs(invocation)) return [{ action: "install" }];
  const code = codeOf(invocation, command);
  if (code !== undefined) return effectsOfCode(code);
  if (QUIET_CMDLET.test(name) || NO_PROGRAM.test(word)) return [{}];
  return [{ action: "run" }];
}
