import { asObject, isObject, type JsonObject } from "../../base/json.js";
import { anyRecord, COMPACTS, type Face, firstRecord, hasKeys, RECORDS_ALL, type Source } from "../contract.js";
import { isHeader, kinship, nearby, olderVersions } from "./files.js";
import { readSession } from "./session.js";

const isEvent = ({ type, data }: JsonObject): boolean =>
  typeof type === "string" && isObject(data) && /^(turn|step|user|assistant|tool|request|agent)\//.test(type);

const log: Face = {
  id: "log",
  title: { en: "a session log", zh: "会话日志" },
  indexKeys: ["createdAt", "data"],
  signals: [
    {
      id: "header",
      weight: 3,
      origin: "`type: session` with a numeric `createdAt`, formats 0 to 4",
      test: firstRecord((record) => isHeader(record) && hasKeys(record, "id", "version")),
    },
    {
      id: "slashed-event",
      weight: 2,
      origin: "types such as `user/message` with a `data` object, formats 0 to 4",
      test: anyRecord(isEvent),
    },
    {
      id: "numbered-turn",
      weight: 2,
      origin: "`data.turn` on `turn/start` or `step/start`, formats 0 to 4",
      test: anyRecord(
        ({ type, data }) => (type === "turn/start" || type === "step/start") && typeof asObject(data).turn === "number",
      ),
    },
  ],
  vetoes: [
    {
      id: "timestamped-header",
      origin: "`timestamp` on the session header, which pi and OpenClaw write",
      test: firstRecord((record) => record.type === "session" && hasKeys(record, "timestamp")),
    },
  ],
  capabilities: { ...RECORDS_ALL, signatures: false },
  grades: { ...COMPACTS, Tool: "ok", Step: "ok", SubagentLink: "derivable" },
  kinship,
  sideFiles: olderVersions,
  nearby,
  read: readSession,
};

export const dsh: Source = {
  id: "dsh",
  name: "DeepSeek Harness",
  faces: [log],
  tools: {
    reads: [
      "read",
      "read_image",
      "glob",
      "grep",
      "web_search",
      "skill",
      "job_list",
      "job_output",
      "list_agents",
      "get_goal",
    ],
    writes: ["write", "edit"],
    shell: { bash: "command" },
  },
  keptTwice: [/\/session(\.v\d+)?\.jsonl(\.zstd)?$/],
  homes: ({ env, home }) => [`${env.DSH_HOME ?? `${home}/.dsh`}/sessions`],
  companions: [/\/session\.lock$/],
};
