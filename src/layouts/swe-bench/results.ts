// The instances that the files of a batch tell of, whether or not they left a log.
import { posix } from "node:path";
import { counted } from "../../base/words.js";
import { endingIn, type Layout, type Listing, type Result } from "../contract.js";
import type { ResultFolder } from "../result-folder.js";
import {
  detailsIn,
  finalReportsIn,
  homeOf,
  partsOf,
  runsIn,
  submissionIn,
  summaryIn,
  summaryPathIn,
} from "./evaluations.js";
import { predictionsIn, reportedIn } from "./files.js";
import { withoutSuffixes } from "./logs.js";

const idsOf = (listing: Listing | undefined): string[] => [...(listing?.outcomes.keys() ?? [])];

/** A submission is made from a run of the harness, and so is the same trial. */
function resultOf(home: ResultFolder, task: string, run?: string): Result {
  const submission = home.once(submissionIn);
  const evaluation = (run !== undefined && !submission.stated(task) && home.once(runsIn).get(run)) || submission;
  return { trial: evaluation.place.at(task), task, outcome: evaluation.stated(task) ?? evaluation.rest?.outcome };
}

/** How many successes may have lost their logs, for each that has one, before the logs are taken for a sample. */
const LOST_LOGS = 0.05;

/** The list names few failures. Where the logs are a sample, its other successes would count, and their failures not. */
function summarised(home: ResultFolder): Result[] {
  const summary = home.once(summaryIn);
  if (!summary) return [];
  const predicted = partsOf(home).flatMap((part) => [...part.once(predictionsIn).keys()]);
  const folders = [...partsOf(home), home.at("logs")];
  const names = folders.flatMap((folder) => [...folder.names("folder"), ...folder.names("file").map(withoutSuffixes)]);
  const traced = new Set([...predicted, ...names, ...idsOf(home.once(detailsIn))]);
  const successes = [...summary.outcomes].flatMap(([id, { resolved }]) => (resolved ? id : []));
  const untraced = successes.filter((id) => !traced.has(id)).length;
  const namesFailures = [...summary.outcomes.values()].some(({ loc }) =>
    /^\/(generated|unres)/.test(loc.pointer ?? ""),
  );
  if (namesFailures || untraced <= Math.ceil((successes.length - untraced) * LOST_LOGS))
    return [...idsOf(summary), ...predicted].map((id) => resultOf(home, id));
  home.warn(
    summaryPathIn(home),
    {
      en: "it does not name those that failed. To count them all, add all_preds.jsonl",
      zh: "它没有列出失败的实例。如需全部计入，请加上 all_preds.jsonl",
    },
    { en: ` for ${counted(untraced, "resolved instance")} without a log`, zh: ` ${untraced} 个已解决但没有日志的实例` },
  );
  return [];
}

function reported(instance: ResultFolder): Result[] {
  if (!instance.once(reportedIn) && !instance.has("patch.diff") && instance.at("..").name !== "logs") return [];
  const [model, run, above] = [instance.at(".."), instance.at("../.."), instance.at("../../..")];
  const name = `${model.name}.${run.name}`;
  if (above.name === "run_evaluation" && above.at("..").name === "logs")
    return [resultOf(homeOf(above.at("../..")), instance.name, name)];
  // A run's folder that was moved beside its final report.
  if (above.has(`${name}.json`)) return [resultOf(homeOf(above), instance.name, name)];
  return [resultOf(model.name === "logs" ? run : homeOf(model), instance.name)];
}

function finallyReported(folder: ResultFolder, path: string): Result[] {
  const name = posix.basename(path, ".json");
  const ids = idsOf(folder.once(finalReportsIn).get(name));
  if (folder.name === "sb-cli-reports") return ids.map((id) => resultOf(homeOf(folder.at("..")), id));
  return ids.map((id) => resultOf(homeOf(folder), id, name));
}

export const results: Layout["results"] = [
  {
    path: endingIn(/(?=[^/]{1,255}__)[^/]{1,255}\/report\.json/g),
    read: (folder, path) => reported(folder.at(posix.dirname(path))),
  },
  { path: endingIn(/(results\/)?results\.json/g), read: (folder) => summarised(homeOf(folder)) },
  {
    path: endingIn(/per_instance_details\.json/g),
    read: (home) => idsOf(home.once(detailsIn)).map((id) => resultOf(home, id)),
  },
  { path: endingIn(/[^/]{1,255}\.json/g), read: finallyReported },
];
