// From a log that is named after an instance to the evaluation of its patch.
import type { Layout, Result } from "../contract.js";
import type { ResultFolder } from "../result-folder.js";
import { type Evaluation, homeOf, runsIn, submissionIn } from "./evaluations.js";
import { INSTANCE_ID, PREDICTIONS, predictionsIn } from "./files.js";

export const withoutSuffixes = (name: string): string => name.replace(/(\.[a-z_]{1,20}){1,4}$/i, "");

/** The ids that a name may stand for, without words such as `traj_` before it and `_log` after it. */
function idsIn(name: string): string[] {
  const id = withoutSuffixes(name).replace(/(?<=-\d{1,9})[._-][a-z_.-]{1,40}$/i, "");
  const starts = Array.from(id.slice(0, Math.max(id.indexOf("__"), 0)).matchAll(/[._-]/g), ({ index }) => index + 1);
  return [id, ...starts.map((start) => id.slice(start)), name];
}

const entriesOf = (folder: ResultFolder): string[] => [...folder.names("folder"), ...folder.names("file")];

/** The folders in it that hold logs or predictions. */
function holdersIn(folder: ResultFolder): ResultFolder[] {
  const holdsRuns = (each: ResultFolder): boolean =>
    entriesOf(each).some((name) => PREDICTIONS.includes(name) || INSTANCE_ID.test(idsIn(name)[0] ?? ""));
  const inner = folder.names("folder").flatMap((name) => (name === "logs" ? [] : folder.at(name)));
  return [folder, ...inner].filter(holdsRuns);
}

const hasPredictions = (folder: ResultFolder): boolean => PREDICTIONS.some((name) => folder.has(name));

/** Some benchmarks do not number their instances. A log that is listed under such an id shows it of the others. */
function hasOtherIds(folder: ResultFolder): boolean {
  const submission = homeOf(folder).once(submissionIn);
  const isOther = (id: string): boolean => !INSTANCE_ID.test(id) && submission.stated(id) !== undefined;
  return entriesOf(folder).map(withoutSuffixes).some(isOther);
}

const isEvaluated = (folder: ResultFolder): boolean =>
  folder.at("logs").names("folder").length > 0 || folder.once(submissionIn).listings.length > 0;

/**
 * The harness is often started above the agent's folder, or several times, so an evaluation may be of another run of
 * the instance. Its patch tells. Where that is missing, it counts only if no other run lies near.
 */
function evaluationsOf(folder: ResultFolder, id: string): Evaluation[] {
  const home = homeOf(folder);
  const above = home === folder && folder.at("..").once(isEvaluated) ? folder.at("..") : undefined;
  const fits = (evaluation: Evaluation, otherwise: () => boolean): boolean => {
    if (!evaluation.stated(id) && !evaluation.rest) return false;
    const patch = folder.once(predictionsIn).get(id) ?? home.once(predictionsIn).get(id);
    const tried = patch === undefined ? undefined : evaluation.patchOf(id);
    return tried === undefined ? otherwise() : tried.trim() === patch?.trim();
  };
  const submission = home.once(submissionIn);
  if (submission.stated(id)) return [submission];
  const runs = [...home.once(runsIn).values()].filter((run) => run.stated(id));
  const own = runs.length > 1 ? runs.filter((run) => fits(run, () => true)) : runs;
  if (submission.rest) own.push(submission);
  if (own.length > 0 || !above) return own;
  const isAlone = (): boolean => above.once(holdersIn).every((each) => each === folder);
  return [above.once(submissionIn), ...above.once(runsIn).values()].filter((each) => fits(each, isAlone));
}

function resultOf(folder: ResultFolder, path: string): Result | undefined {
  const [name = ""] = path.split("/");
  const ids = idsIn(name);
  const home = homeOf(folder);
  const id = ids.find((each) => evaluationsOf(folder, each).some((found) => found.stated(each))) ?? ids[0] ?? name;
  const evaluations = evaluationsOf(folder, id);
  const stated = evaluations.flatMap((evaluation) => evaluation.stated(id) ?? []);
  const rest = evaluations.find((evaluation) => evaluation.rest)?.rest;
  const isInstance = (): boolean =>
    INSTANCE_ID.test(id) || home.once(predictionsIn).has(id) || (rest !== undefined && folder.once(hasOtherIds));
  if (stated.length === 0 && !((rest || home !== folder || folder.once(hasPredictions)) && isInstance()))
    return undefined;
  const agree = stated.every(({ resolved }) => resolved === stated[0]?.resolved);
  if (!agree)
    folder.warn(name, {
      en: "its evaluations disagree. Give the right one with --outcomes",
      zh: "其中的评测结果互相矛盾。请用 --outcomes 给出正确的结果",
    });
  const outcome = agree ? (stated[0] ?? rest?.outcome) : undefined;
  // The final report of a run may have been moved here, and its logs left above.
  const aliases = evaluations.flatMap(({ place }) => [place.at(id), home.at(`../${place.name}/${id}`)]);
  return { trial: home.at(id), task: id, outcome, aliases };
}

export const logs: Layout["logs"] = {
  path: /(?<=^|\/)(?=[^/]{1,255}__[^/])|(?<=(?:^|\/)(?:trajs|trajectories)\/)/g,
  read: resultOf,
};
