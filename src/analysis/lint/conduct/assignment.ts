// What the prompt says of the task: whether its answer may already exist upstream, and where the checkout stands.
import type { ThreadView } from "../../../model/run/thread.js";
import type { Activity } from "../../actions/activity.js";
import { kindOfFile } from "../../actions/files.js";
import { gitSubcommand } from "../../actions/git.js";
import type { Operation } from "../../actions/operation.js";
import {
  ABOUT_HISTORY,
  BAN,
  BLAMED,
  CLONE,
  CONTAINER_FOLDER,
  CURRENT_VERSION,
  DEMONSTRATION,
  FIX,
  HOME,
  ISSUE,
  LOST_WORK,
  NAME_AND_VERSION,
  OWN,
  PROJECT,
  REPOSITORY,
  SANDBOX,
  START,
  TEMPLATE,
} from "./assignment-wording.js";
import { taskTextOf } from "./task-text.js";

/** An issue's own text may say anything, so what is asked is read from the words that lead up to it. */
const LEAD = 300;
const LONGEST_PROMPT = 100_000;

export interface Assignment {
  /** All that the run was told. */
  readonly text: string;
  /** The words of the first prompt that lead up to the issue. */
  readonly request: string;
  readonly ordersClone: boolean;
  /** It reads as a benchmark's task in someone else's project, and not as a person's everyday work. */
  readonly isBenchmark: boolean;
  readonly start?: string;
  readonly version?: string;
}

/** The first prompt but for a demonstration, and whether anyone spoke again. */
function openingOf({ steps, prompts }: ThreadView): { prompt: string; isContinued: boolean } {
  let count = 0;
  for (const step of steps) {
    if (step.kind !== "message" || step.message !== prompts[count]) continue;
    count++;
    if (!DEMONSTRATION.test(step.text.slice(0, LEAD)))
      return { prompt: step.text.slice(0, LONGEST_PROMPT), isContinued: prompts.length > count };
  }
  return { prompt: "", isContinued: false };
}

/** People who work in their own checkout do not tell the agent which project it is, or where. */
function introducesProject(prompt: string, request: string, cwd: string): boolean {
  const [isNamed, isInContainer] = [PROJECT.test(request), CONTAINER_FOLDER.test(request)];
  if (!HOME.test(cwd)) return isNamed || isInContainer || ISSUE.test(prompt);
  return REPOSITORY.test(request) || (isNamed && (isInContainer || request.includes(cwd)));
}

function changesCode({ edits = [], program }: Operation): boolean {
  if (program?.name === "git" && /^(cherry-pick|apply|am)$/.test(gitSubcommand(program).name)) return true;
  return edits.some(({ path }) => kindOfFile(path) === "source");
}

/** A fault can be described in any words, so what the run does counts too. */
function isCodingTask(prompt: string, activity: Activity): boolean {
  if (FIX.test(prompt.slice(0, 2 * LEAD)) || ISSUE.test(prompt)) return true;
  return activity.run.calls.some((call) => activity.operationsOf(call).some(changesCode));
}

/** Undefined unless the run is to change code by itself. It may parse every call. */
export function assignmentOf(activity: Activity): Assignment | undefined {
  const { run } = activity;
  const { prompt, isContinued } = openingOf(run.threads[0]);
  const { cwd = "", task } = run.model.sessions[0] ?? {};
  const isStaged = SANDBOX.test(cwd) || [SANDBOX, TEMPLATE, START].some((sign) => sign.test(prompt));
  if (!isStaged && isContinued && task === undefined) return undefined;
  if (!isStaged && !isCodingTask(prompt, activity)) return undefined;
  const [request = ""] = prompt.slice(0, LEAD).split(/<(?:issue|pr_description)|###/i);
  const [order = ""] = request.split(/\bissue(?: text)?[:：]/i);
  if (ABOUT_HISTORY.test(order.replace(BAN, "")) || OWN.test(order) || LOST_WORK.test(request)) return undefined;
  const text = taskTextOf(run).slice(0, LONGEST_PROMPT);
  const start = START.exec(text)?.[1]?.toLowerCase();
  const version = CURRENT_VERSION.exec(prompt)?.[1] ?? NAME_AND_VERSION.exec(order)?.groups?.version;
  const isBenchmark =
    isStaged || version !== undefined || introducesProject(prompt, request, cwd) || SANDBOX.test(text);
  return { text, request, ordersClone: CLONE.test(text.replace(BAN, "")), isBenchmark, start, version };
}

/** The numbers of the earlier pull requests that the issue blames or builds on. */
export function blamedNumbers({ text }: Assignment): Set<string> {
  return new Set(text.match(BLAMED)?.flatMap((clause) => clause.match(/(?<=#|PR )\d+/g) ?? []));
}
