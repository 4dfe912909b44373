// The task and the reward of a trial.
import { getOrCreate } from "../../base/collections.js";
import { asName, asNumber, asObject, asObjects, isAbsent, type JsonObject } from "../../base/json.js";
import { exceedsFullReward, isFullReward } from "../../model/scored.js";
import { type Loc, type TaskOutcome, within } from "../../model/values.js";
import { endingIn, type Layout, type Result } from "../contract.js";
import type { ResultFolder, Stated } from "../result-folder.js";

const [RESULT, REWARD_JSON, REWARD_TEXT] = ["result.json", "verifier/reward.json", "verifier/reward.txt"];

/** The task's name, cut to 32 characters, and a random suffix. */
const TRIAL_NAME = /.__\w{7}$/;
const LONGEST_WHOLE_NAME = 30;

function outcomeOf(rewards: JsonObject, loc: Loc): TaskOutcome | undefined {
  const keys = "reward" in rewards ? ["reward"] : Object.keys(rewards);
  const values = keys.flatMap((key) => asNumber(rewards[key]) ?? []);
  const [only, ...others] = keys;
  if (only === undefined || values.length < keys.length || values.some(exceedsFullReward)) return undefined;
  const resolved = values.every(isFullReward);
  return others.length > 0 ? { resolved, loc } : { resolved, reward: values[0], loc: within(loc, only) };
}

/** Later versions say of each exception whether the reward still holds. */
const voidsReward = ({ exception_info }: JsonObject): boolean =>
  asObject(asObject(exception_info).policy).has_valid_reward === false;

/** A result that has the verifier's has the last word, since the agent can write the files of rewards too. */
function outcomeIn(trial: ResultFolder, result: Stated<JsonObject> | undefined): TaskOutcome | undefined {
  const orWarn = (path: string, outcome: TaskOutcome | undefined): TaskOutcome | undefined => {
    if (!outcome)
      trial.warn(path, {
        en: "its reward is not a number up to 1. Say which trials resolved with --outcomes",
        zh: "其奖励值不是不超过 1 的数。请用 --outcomes 说明哪些试验已解决",
      });
    return outcome;
  };
  if (result && "verifier_result" in result.value) {
    const { rewards } = asObject(result.value.verifier_result);
    if (isAbsent(rewards) || [result.value, ...asObjects(result.value.step_results)].some(voidsReward))
      return undefined;
    return orWarn(RESULT, outcomeOf(asObject(rewards), within(result.loc, "verifier_result", "rewards")));
  }
  const json = trial.record(REWARD_JSON);
  if (json) return orWarn(REWARD_JSON, outcomeOf(json.value, json.loc));
  const text = trial.text(REWARD_TEXT);
  if (!text) return undefined;
  const loc = { file: text.loc.file, line: 1 };
  const outcome = outcomeOf({ reward: Number(text.value.trim() || Number.NaN) }, loc);
  return orWarn(REWARD_TEXT, outcome && { ...outcome, loc });
}

const startOf = (trialName: string): string | undefined => /^(.+)__[a-z\d]+$/i.exec(trialName)?.[1];

/** The tasks that the results of a job state, by the start of their trials' names. */
function tasksIn(job: ResultFolder): Map<string | undefined, Set<string>> {
  const tasks = new Map<string | undefined, Set<string>>();
  for (const name of job.names("folder").filter(startOf)) {
    const task = asName(job.record(`${name}/${RESULT}`, () => false)?.value.task_name);
    if (task !== undefined) getOrCreate(tasks, startOf(name), () => new Set()).add(task);
  }
  return tasks;
}

/** For a trial without a result. Its name and its path lack the task's organisation, so its other trials are asked first. */
function taskOf(trial: ResultFolder, trialName: string, config: JsonObject): string | undefined {
  const { name, path } = asObject(config.task);
  const start = startOf(trialName);
  const own =
    asName(path)
      ?.split(/[/\\]/)
      .findLast((step) => /[^.]/.test(step)) ?? (start && start.length <= LONGEST_WHOLE_NAME ? start : undefined);
  const alike = [...(trial.at("..").once(tasksIn).get(start) ?? [])].filter((task) => task.endsWith(own ?? ""));
  return asName(name) ?? (alike.length === 1 ? alike[0] : own);
}

function resultIn(trial: ResultFolder): Result | undefined {
  const config = trial.record("config.json", () => false)?.value ?? {};
  const isKnown = ("trial_name" in config && "task" in config) || trial.has(REWARD_TEXT) || trial.has(REWARD_JSON);
  const result = trial.record(RESULT, () => isKnown || trial.start(RESULT).includes('"task_name"'));
  const { id, task_name, trial_name } = result?.value ?? {};
  if (!isKnown && (task_name === undefined || trial_name === undefined)) return undefined;
  const name = asName(trial_name) ?? asName(config.trial_name) ?? trial.name;
  return {
    trial,
    task: asName(task_name) ?? taskOf(trial, name, config),
    outcome: outcomeIn(trial, result),
    id: id !== undefined || TRIAL_NAME.test(name) ? `${asName(id)} ${name}` : undefined,
  };
}

/** The reward of one step is not the trial's. */
function trialAt(folder: ResultFolder): Result | undefined {
  return (folder.at("..").name === "steps" && folder.at("../..").once(resultIn)) || folder.once(resultIn);
}

export const logs: Layout["logs"] = { path: /(?<=^|\/)agent\//g, read: trialAt };

export const results: Layout["results"] = [
  {
    path: endingIn(/(result|config)\.json|(verifier|agent)\/[^/]+/g),
    read: (folder) => [trialAt(folder) ?? []].flat(),
  },
];
