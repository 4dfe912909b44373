import { asArray, asObject, isObject, type JsonObject } from "../../base/json.js";
import type { Wording } from "../../base/languages.js";
import { anyRecord, COMPACTS, type Face, hasKeys, RECORDS_ALL, type Source } from "../contract.js";
import { readV0, readV1 } from "./conversation.js";
import { firstEntry, readEvaluation } from "./evaluation.js";
import { sideFiles } from "./files.js";
import { KINDS } from "./v1.js";

const grades = { ...COMPACTS, SubagentLink: "ok" } as const;

function isV0({ action, args, observation, extras }: JsonObject): boolean {
  return (typeof action === "string" && isObject(args)) || (typeof observation === "string" && isObject(extras));
}

const isV1 = (event: JsonObject): boolean => KINDS.has(event.kind) && hasKeys(event, "source");
const isEvent = (value: unknown): boolean => isV0(asObject(value)) || isV1(asObject(value));
const isPair = (value: unknown): boolean => asArray(value).length === 2 && asArray(value).every(isEvent);
const namesTask = (run: JsonObject): boolean =>
  hasKeys(run, "instruction") || hasKeys(run, "instance_id") || hasKeys(run, "issue");

const v0: Face = {
  id: "v0-events",
  title: { en: "the events of a V0 conversation", zh: "V0 对话的事件" },
  indexKeys: ["action", "observation"],
  signals: [
    {
      id: "action-or-observation",
      weight: 3,
      origin: "`source` with `action` and `args`, or with `observation` and `extras`, V0",
      test: anyRecord((event) => isV0(event) && hasKeys(event, "source")),
    },
    {
      id: "caption",
      weight: 2,
      origin: "`id`, `timestamp` and `message` on such an event, V0",
      test: anyRecord((event) => isV0(event) && hasKeys(event, "id", "timestamp", "message")),
    },
  ],
  capabilities: RECORDS_ALL,
  grades,
  sideFiles,
  read: readV0,
};

const v1: Face = {
  id: "v1-events",
  title: { en: "the events of a V1 conversation", zh: "V1 对话的事件" },
  indexKeys: ["kind"],
  signals: [
    { id: "kind", weight: 3, origin: "an event class in `kind`, with `source`, V1", test: anyRecord(isV1) },
    {
      id: "identity",
      weight: 2,
      origin: "`id` and `timestamp` on such an event, V1",
      test: anyRecord((event) => isV1(event) && hasKeys(event, "id", "timestamp")),
    },
  ],
  capabilities: RECORDS_ALL,
  grades,
  sideFiles,
  read: readV1,
};

function runs(
  id: string,
  entries: Wording,
  isEntry: (value: unknown) => boolean,
  capabilities: Face["capabilities"],
): Face {
  const hasHistory = (run: JsonObject): boolean => isEntry(firstEntry(run));
  return {
    id,
    title: { en: `evaluation runs whose history holds ${entries.en}`, zh: `历史中是${entries.zh}的评测轨迹` },
    indexKeys: ["history"],
    signals: [
      { id: "history", weight: 3, origin: `${entries} in \`history\``, test: anyRecord(hasHistory) },
      {
        id: "task",
        weight: 2,
        origin: "`instruction`, `instance_id` or `issue` beside that history",
        test: anyRecord((run) => namesTask(run) && hasHistory(run)),
      },
    ],
    capabilities,
    grades,
    read: readEvaluation,
  };
}

export const openHands: Source = {
  id: "openhands",
  name: "OpenHands",
  faces: [
    v0,
    v1,
    runs("evaluation", { en: "V0 or V1 events", zh: " V0 或 V1 事件" }, isEvent, RECORDS_ALL),
    runs("pairs", { en: "pairs of events", zh: "成对事件" }, isPair, {
      ...RECORDS_ALL,
      usagePerReply: false,
      reasoning: false,
      signatures: false,
    }),
  ],
  tools: {
    reads: ["read", "think", "glob", "grep", "web_read"],
    writes: ["write", "edit", "edit_file", "apply_patch"],
    shell: { execute_bash: "command", terminal: "command", run: "command", execute: "command" },
    finishes: ["finish", "reject"],
  },
  keptTwice: [/\/output(\.critic_attempt_\d+|\.with_completions)?\.jsonl(\.bak|\.gz)?$/],
  homes({ env, home }) {
    const v0Store = env.FILE_STORE_PATH ?? `${home}/.openhands`;
    const v1Root = env.OPENHANDS_PERSISTENCE_DIR ?? `${home}/.openhands`;
    const v1Store = env.OPENHANDS_CONVERSATIONS_DIR ?? `${v1Root}/conversations`;
    return [
      `${v0Store}/sessions/*/events`,
      `${v0Store}/users/*/conversations/*/events`,
      `${v1Store}/*/events`,
      `${v1Root}/agent-canvas/conversations/*/events`,
    ];
  },
  companions: [
    /\/(base_state|metadata|init|meta|TASKS)\.json$/,
    /\/(agent_state|conversation_stats)\.pkl$/,
    /\/(\.eventlog\.lock|\.eventlog-len-\d+\.marker|\.owner_lease\.lock|owner_lease\.(json|tmp))$/,
    /\/(event_cache\/\d+-\d+\.json|observations\/[^/]+\.txt)$/,
  ],
};
