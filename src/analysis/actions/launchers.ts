// Programs that only start another, such as `npx`, `uv run` and `python -m`.
import { lookUp } from "../../base/json.js";
import { afterOptions, type Invocation, invocationOf } from "../shell/invocation.js";

interface Launcher {
  /** The subcommand with which it launches, if it has others. */
  readonly when?: RegExp;
  /** Its options that take a value. */
  readonly takesValue?: RegExp;
}

const RUN = { when: /^run$/ };
const EXEC = { when: /^exec$/ };
const CONDA = { ...RUN, takesValue: /^(-[np]|--(name|prefix|cwd))$/ };
const UV_OPTION = /^(-p|--(with|with-requirements|from|python|extra|group|project|directory|package|env-file))$/;
const NODE = { when: /^(exec|dlx|x)$/, takesValue: /^(-[pCFw]|--(package|dir|filter|prefix|workspace))$/ };

// biome-ignore format: one launcher a line
const LAUNCHERS: Readonly<Record<string, Launcher>> = {
  npx: { takesValue: NODE.takesValue }, bunx: {}, pnpx: {}, npm: NODE, pnpm: NODE, yarn: NODE, bun: NODE,
  uv: { ...RUN, takesValue: UV_OPTION }, uvx: { takesValue: UV_OPTION },
  poetry: RUN, pipenv: RUN, pdm: RUN, rye: RUN, pipx: RUN, pixi: RUN, hatch: RUN,
  conda: CONDA, mamba: CONDA, micromamba: CONDA,
  bundle: EXEC, rbenv: EXEC, pyenv: EXEC, mise: EXEC,
  "cross-env": {}, "xvfb-run": { takesValue: /^-[sn]$/ }, stdbuf: {}, unbuffer: {}, xcrun: {}, corepack: {}, sshpass: { takesValue: /^-[pfd]$/ }, rtk: {},
};

const RUNS_MODULES = /^(python[\d.]*|py|pypy3?|coverage)$/;
/** A tool that a project keeps as a script, such as `.yarn/releases/yarn-4.1.0.cjs` or `node_modules/.bin/jest`. */
const NODE_TOOL =
  /(?:^|[\\/])(?:(yarn|npm|pnpm)(?:-[\w.]{1,20})?\.c?js|node_modules[\\/](?:\.bin|[\w-]{1,40}[\\/]bin)[\\/]([\w-]{1,40})(?:\.[cm]?js)?)$/;
const MAX_LAUNCHERS = 4;

/** The words of the command that it launches. */
function launched({ name, args }: Invocation): readonly string[] | undefined {
  if (RUNS_MODULES.test(name)) {
    const start = name === "coverage" && args[0] === "run" ? 1 : 0;
    const module = args.indexOf("-m");
    const isOption = module >= 0 && afterOptions(args.slice(0, module), start, /^(-[WX]|--source)$/) >= module;
    return isOption ? args.slice(module + 1) : undefined;
  }
  if (name === "node") {
    const at = afterOptions(args, 0);
    const [, manager, tool = manager] = NODE_TOOL.exec(args[at] ?? "") ?? [];
    return tool === undefined ? undefined : [tool, ...args.slice(at + 1)];
  }
  const launcher = lookUp(LAUNCHERS, name);
  if (!launcher) return undefined;
  const { when, takesValue } = launcher;
  const at = afterOptions(args, 0, takesValue);
  if (!when) return args.slice(name === "rtk" && /^(proxy|test|err)$/.test(args[at] ?? "") ? at + 1 : at);
  return when.test(args[at] ?? "") ? args.slice(afterOptions(args, at + 1, takesValue)) : undefined;
}

/** The program that does the work. */
export function programOf(words: readonly string[]): Invocation {
  let program = invocationOf(words);
  for (let count = 0; count < MAX_LAUNCHERS; count++) {
    const inner = launched(program);
    if (!inner?.length) break;
    const { name, args, viaXargs } = invocationOf(inner);
    program = { name: name.replace(/(?<=.)@.*/, ""), args, viaXargs: viaXargs || program.viaXargs };
  }
  return program;
}
