// The text that OpenClaw itself puts in the user's role.
import { asObject, type JsonObject } from "../../base/json.js";
import { messageText } from "../shared/content.js";

/** These start work, as a prompt does: a schedule, a new session, or a goal. */
const TASKS = [
  "[OpenClaw heartbeat poll]",
  "[OpenClaw cron wake]",
  "[OpenClaw session new]",
  "[OpenClaw session reset]",
  "[cron:",
  "A new session was started via /new or /reset",
  "A scheduled cron event was triggered",
  "A scheduled reminder has been triggered",
  "Continue pursuing the current goal.",
  "Follow the heartbeat monitor scratch context",
  "Pre-compaction memory flush",
  "Pursue this goal exactly as written",
  "Read HEARTBEAT.md if it exists",
  "Run the following periodic tasks",
  "You are running a boot check.",
];

/** Reports of other work, requests to go on, and what a repair puts in place of an empty prompt. */
const NOTICES = [
  "(continue)",
  "(session bootstrap)",
  "<<<BEGIN_OPENCLAW_INTERNAL_CONTEXT>>>",
  "[Inter-session message]",
  "[Internal task completion event]",
  "[OpenClaw exec completion]",
  "[OpenClaw room event]",
  "[OpenClaw session event]",
  "[Queued announce messages",
  "[System Message]",
  "[System] ",
  'A background task "',
  'A subagent task "',
  "A completed subagent task is ready",
  "Agent-to-agent announce step.",
  "An approved async exec completed",
  "An async command completion event",
  "An async command did not run.",
  "An async command the user already approved",
  "An async command you ran earlier",
  "Before accepting the previous final answer",
  "Continue from the current transcript after",
  "Continue from the recovered transcript",
  "Continue the current task from the existing transcript",
  "Continue the OpenClaw runtime event.",
  "OpenClaw runtime context",
  "OpenClaw runtime event.",
  "Permission change. The operator changed",
  "The previous assistant turn completed its tool calls",
  "The previous assistant turn recorded reasoning",
  "The previous attempt compacted the conversation",
  "The previous attempt did not produce a user-visible",
];

const EVENT_LINE = /System( \(untrusted\))?: [^\n]*\n+/y;
const TIME = /^\[\w{3} \d{4}-\d\d-\d\d [^\]\n]{1,40}\] /;

/** The gateway puts lines of events, and the time, before anyone's words. */
function ownWords(text: string): string {
  let start = 0;
  EVENT_LINE.lastIndex = 0;
  while (EVENT_LINE.test(text)) start = EVENT_LINE.lastIndex;
  return text.slice(start).replace(TIME, "");
}

/** What a message in the user's role is, unless a person wrote it. */
export function harnessKindOf(message: JsonObject): "task" | "notice" | undefined {
  const words = ownWords(messageText(message));
  const { kind, sourceTool } = asObject(message.provenance);
  if (TASKS.some((start) => words.startsWith(start))) return "task";
  if (kind === "inter_session") return sourceTool === "subagent_announce" ? "notice" : "task";
  const isMarked = kind === "internal_system" || message.runtimeContextCarrier === true;
  return isMarked || NOTICES.some((start) => words.startsWith(start)) ? "notice" : undefined;
}
