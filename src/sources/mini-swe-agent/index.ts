import { asObject, asObjects, asString, type JsonObject } from "../../base/json.js";
import type { Head } from "../../input/head.js";
import type { Signal } from "../../match/engine.js";
import { type Face, firstRecord, type Host, RECORDS_ALL, type Source } from "../contract.js";
import { applicationSupport, localAppData, xdgConfig } from "../shared/folders.js";
import { delimitersOf, namesSubmission, soleCommand } from "./actions.js";
import { plainText } from "./replies.js";
import { hasNativeCalls, readMessageLists, readRuns } from "./run.js";

const grades = { Session: "unavailable", Agent: "unavailable", Tool: "unavailable" } as const;

const isRun = ({ trajectory_format, info }: JsonObject): boolean =>
  asString(trajectory_format)?.startsWith("mini-swe-agent") || asObject(info).mini_version !== undefined;

const marker: Signal<Head> = {
  id: "format-marker",
  weight: 3,
  origin: "`trajectory_format` or `info.mini_version`, 1.14 to 2.4",
  test: firstRecord(isRun),
};

const toolCalls: Face = {
  id: "tool-calls",
  title: { en: "a run with native tool calls", zh: "使用原生工具调用的轨迹" },
  indexKeys: ["trajectory_format", "info"],
  signals: [
    marker,
    {
      id: "native-calls",
      weight: 1,
      origin: "`tool_calls` or a Responses object in `messages`, 2.x",
      test: firstRecord((run) => isRun(run) && hasNativeCalls(run)),
    },
  ],
  capabilities: RECORDS_ALL,
  grades,
  read: readRuns,
};

const inline: Face = {
  id: "inline",
  title: { en: "a run with commands in the text of its replies", zh: "命令写在回复正文中的轨迹" },
  indexKeys: ["trajectory_format", "info"],
  signals: [
    marker,
    {
      id: "inline-commands",
      weight: 1,
      origin: "no native calls in `messages`, 1.x and the text mode of 2.x",
      test: firstRecord((run) => isRun(run) && !hasNativeCalls(run)),
    },
  ],
  capabilities: { ...RECORDS_ALL, callIds: false },
  grades,
  read: readRuns,
};

function isCommandWithOutput(reply: JsonObject | undefined, { role, content }: JsonObject): boolean {
  if (role !== "user" || reply?.role !== "assistant") return false;
  const output = plainText(content);
  return (
    /^<(returncode|args)>/.test(output) &&
    output.includes("</returncode>") &&
    soleCommand(plainText(reply.content), delimitersOf()) !== undefined
  );
}

/** A signal's test: the file's messages pass, or those of each list where files were joined. */
function everyList(test: (messages: readonly JsonObject[]) => boolean): (head: Head) => boolean {
  return ({ values, records }) => (Array.isArray(values[0]) ? values.map(asObjects) : [records]).every(test);
}

const messageList: Face = {
  id: "message-list",
  title: { en: "the bare messages of a run", zh: "只有消息的轨迹" },
  indexKeys: ["role"],
  refines: ["openai"],
  signals: [
    {
      id: "returncode",
      weight: 3,
      origin: "`<returncode>` in the `user` message after one fenced command, before 1.0",
      test: everyList((messages) =>
        messages.some((message, index) => isCommandWithOutput(messages[index - 1], message)),
      ),
    },
    {
      id: "submit-word",
      weight: 2,
      origin: "the word that submits, in a prompt or a command, before 1.0",
      test: everyList((messages) =>
        messages.some(({ role, content }) => role !== undefined && namesSubmission(plainText(content))),
      ),
    },
  ],
  capabilities: { ...RECORDS_ALL, callIds: false, usagePerReply: false, reasoning: false, signatures: false },
  grades,
  read: readMessageLists,
};

/** Where Python's `platformdirs` puts it. On Windows the name also stands for the author. */
function configFolder(host: Host): string {
  if (host.platform === "win32") return `${localAppData(host)}/mini-swe-agent/mini-swe-agent`;
  return `${host.platform === "darwin" ? applicationSupport(host) : xdgConfig(host)}/mini-swe-agent`;
}

export const miniSweAgent: Source = {
  id: "mini-swe-agent",
  name: "mini-swe-agent",
  faces: [toolCalls, inline, messageList],
  tools: { shell: { bash: "command" } },
  homes: (host) => [`${host.env.MSWEA_GLOBAL_CONFIG_DIR ?? configFolder(host)}/last_mini_run.traj.json`],
  companions: [/\/(preds\.json|minisweagent\.log|exit_statuses_[^/]+\.yaml)$/],
};
