// What each session is called in the page's lists: its own title, or else the task in its first prompt.
import { Counter } from "../base/counter.js";
import { shortened } from "../base/words.js";
import type { Model } from "../model/document.js";
import { isPrompt, isRequest, textOf } from "../model/messages.js";
import type { Message } from "../model/metamodel.js";
import { maskSecrets } from "../privacy/masking.js";

const TITLE_LENGTH = 200;
/** A harness's opening can be this long. */
const KEPT_LINES = 60;
/** A line that is this many times as common in the batch as a prompt's rarest one is a harness's. */
const COMMON = 3;

/** A first line this long is a title by itself. */
const LONG_ENOUGH = 24;

const TASK_TAGS = "(?:pr|issue|task)_description|issue|task|problem_statement|user_query";
/** The tag or the heading after which a harness puts the task. */
const TASK_MARK = new RegExp(`^<(?:${TASK_TAGS})>|^(?:## My request for \\w{1,20}|Task Description):$`, "im");
/** Some agents title a session with its time, until they have a better title. */
const PLACEHOLDER = /\d{4}-\d\d-\d\dT[\d:.]{5,18}Z$/;
/** Markdown's mark of a heading, a tag that has a line to itself, and the end of the task. */
const MARKS = new RegExp(`^#{1,6} |^</?\\w{1,40}>$|</(?:${TASK_TAGS})>$`, "g");

/** A fork starts with its origin's prompts, so its own come first. A command stands in where there is no prompt. */
const OPENERS: readonly ((message: Message) => boolean)[] = [
  (message) => isPrompt(message) && !message.inherited && !message.abandoned,
  isRequest,
];

function firstPromptOf({ trajectories: [main] }: Model): string {
  for (const opens of OPENERS) {
    const first = main?.messages.find((message) => opens(message) && textOf(message).trim() !== "");
    if (first) return textOf(first);
  }
  return "";
}

/** The lines from which a title is made, with secrets masked. */
export function openingOf(model: Model): string[] {
  const title = model.sessions[0]?.title?.trim() ?? "";
  const text = maskSecrets(title && !PLACEHOLDER.test(title) ? title : firstPromptOf(model) || title, model);
  const mark = TASK_MARK.exec(text);
  const lines = text
    .slice(mark ? mark.index + mark[0].length : 0)
    .split("\n")
    .map((line) => line.trim().replace(MARKS, "").replace(/\s+/g, " ").trim())
    .filter((line) => /[\p{L}\p{N}\p{So}]/u.test(line));
  // A copy, since a slice of a text keeps the whole text in memory.
  return structuredClone(lines.slice(0, KEPT_LINES).map((line) => shortened(line, TITLE_LENGTH)));
}

const isWhole = (title: string): boolean => title.length >= LONG_ENOUGH && !/[:：]$/.test(title);

/** Each title starts at the first line that tells its prompt from the batch's others. */
export function titlesFrom(openings: readonly (readonly string[])[]): (string | null)[] {
  const uses = new Counter();
  for (const lines of new Map(openings.map((lines) => [lines.join("\n"), lines])).values())
    for (const line of new Set(lines)) uses.add(line);
  return openings.map((lines) => {
    const counts = lines.map((line) => uses.countOf(line));
    const rarest = Math.min(...counts);
    const start = counts.findIndex((count) => count < rarest * COMMON);
    const title = lines.slice(start).reduce((sofar, line) => (isWhole(sofar) ? sofar : `${sofar} ${line}`.trim()), "");
    return shortened(title, TITLE_LENGTH) || null;
  });
}
