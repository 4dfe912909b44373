// Joins the options of a lint run with the project's configuration, for every command that lints. Options win.
import { UsageError, type WarningOptions, warnOf } from "../../base/errors.js";
import type { ToolsFile } from "../../model/run/tool-spec.js";
import { givenPrices } from "../../prices/given.js";
import { type Added, selectRules } from "./choices.js";
import type { Config } from "./config.js";
import type { Ignore } from "./ignores.js";
import type { Policy } from "./policy/policy.js";
import type { RunnableRule } from "./rule.js";

export interface LintOptions extends WarningOptions {
  /** The path of a configuration file. The library does not look for one. */
  readonly config?: string;
  /** The path of a tools.json. */
  readonly tools?: string;
  /** The ids of the rules to run, in order. By default all run. */
  readonly rules?: readonly string[];
}

/** All that decides a session's findings. It is plain data, so that it can go to a worker. */
export interface LintSettings {
  readonly rules: readonly string[];
  readonly tools?: ToolsFile;
  /** These take the place of `tools` for the sessions of one source. */
  readonly sourceTools?: ReadonlyMap<string, ToolsFile>;
  readonly ignores: readonly Ignore[];
  readonly policy?: Policy;
}

export interface LintSetup {
  readonly settings: LintSettings;
  readonly config: Config;
}

async function policyIn({ policy }: Config): Promise<Policy | undefined> {
  return policy && { ...policy, prices: await givenPrices(policy.prices) };
}

/** A policy's rule runs where its key is set, whatever the configuration's list says. Only an option leaves it out. */
function chosenRules(all: readonly RunnableRule[], options: LintOptions, config: Config): string[] {
  const asked = options.rules?.length ? options.rules : undefined;
  const named = asked ?? (config.rules?.length ? config.rules : undefined);
  const chosen = new Set(named ?? all.flatMap((rule) => ("policyKey" in rule ? [] : rule.id)));
  for (const { id, policyKey } of all.filter((rule) => "policyKey" in rule)) {
    if (config.policy?.[policyKey] === undefined) {
      if (chosen.has(id))
        throw new UsageError({
          en: `${id} has nothing to check. Set ${policyKey} under [policy] in trajkit.toml.`,
          zh: `${id} 没有可检查的内容。请在 trajkit.toml 的 [policy] 下设置 ${policyKey}。`,
        });
    } else if (!asked) chosen.add(id);
    else if (!chosen.has(id))
      warnOf(options)({
        en: `${policyKey} is not checked, since the rules given leave out ${id}.`,
        zh: `未检查 ${policyKey}，因为指定的规则中没有 ${id}。`,
      });
  }
  return [...chosen];
}

/** `added` is undefined where plugins cannot be loaded. The rules of theirs that the project names are then left out. */
export async function setUpLint(options: LintOptions, added: Added | undefined): Promise<LintSetup> {
  const path = options.config;
  const warn = warnOf(options);
  const config: Config = path === undefined ? {} : (await import("./config.js")).readConfig(path, added);
  const toolsPath = options.tools ?? config.tools;
  const tools = toolsPath === undefined ? undefined : (await import("./tools-file.js")).readTools(toolsPath, warn);
  const all = selectRules(undefined, added);
  const known = all.map(({ id }) => id);
  const asked = options.rules && selectRules(options.rules, added).map(({ id }) => id);
  const rules = chosenRules(all, { rules: asked, warn }, config);
  for (const id of rules)
    if (!known.includes(id))
      warn({
        en: `${path}: ${id} needs a plugin, and does not run here.`,
        zh: `${path}：${id} 需要插件，此处不会运行。`,
      });
  return {
    settings: {
      rules: rules.filter((id) => known.includes(id)),
      tools,
      ignores: config.ignore ?? [],
      policy: await policyIn(config),
    },
    config,
  };
}
