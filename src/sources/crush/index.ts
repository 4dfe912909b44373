import { asName, asObject, asObjects } from "../../base/json.js";
import { InputFile } from "../../input/file.js";
import { recordIn } from "../../input/records.js";
import { DiskTree } from "../../input/tree.js";
import { COMPACTS, type Face, type Host, hasTable, RECORDS_ALL, type Source } from "../contract.js";
import { localAppData, xdgData } from "../shared/folders.js";
import { readStore } from "./store.js";

const store: Face = {
  id: "store",
  title: { en: "a project's session store, crush.db", zh: "项目的会话数据库 crush.db" },
  indexKeys: ["messages"],
  signals: [
    {
      id: "messages",
      weight: 3,
      origin: "`messages` with `parts` and `finished_at`, 0.1 to 0.90",
      test: hasTable("messages", "session_id", "parts", "finished_at"),
    },
    {
      id: "sessions",
      weight: 2,
      origin: "`sessions` with `summary_message_id` and `prompt_tokens`, 0.1 to 0.90",
      test: hasTable("sessions", "summary_message_id", "prompt_tokens"),
    },
  ],
  capabilities: { ...RECORDS_ALL, usagePerReply: false },
  grades: { ...COMPACTS, SubagentLink: "ok" },
  read: readStore,
};

function dataFolder(host: Host): string {
  const { env, platform } = host;
  if (env.CRUSH_GLOBAL_DATA) return env.CRUSH_GLOBAL_DATA;
  return `${platform === "win32" && !env.XDG_DATA_HOME ? localAppData(host) : xdgData(host)}/crush`;
}

/** Each project has its own database. Crush lists the projects that it was opened in. */
function homes(host: Host): string[] {
  const list = InputFile.in(new DiskTree(dataFolder(host)), "projects.json");
  const projects = list ? asObjects(asObject(recordIn(list).value).projects) : [];
  return projects.flatMap(({ data_dir }) => (asName(data_dir) ? `${data_dir}/crush.db` : []));
}

export const crush: Source = {
  id: "crush",
  name: "Crush",
  faces: [store],
  tools: {
    reads: [
      ...["view", "ls", "glob", "grep", "sourcegraph", "fetch", "web_fetch", "web_search", "job_output"],
      ...["diagnostics", "lsp_diagnostics", "lsp_references", "lsp_definition", "lsp_symbols", "lsp_call_hierarchy"],
      ...["crush_info", "crush_logs", "list_mcp_resources", "read_mcp_resource"],
    ],
    writes: ["write", "edit", "multiedit", "download", "lsp_rename", "lsp_replace_symbol"],
    shell: { bash: "command" },
  },
  companions: [/(^|\/)\.crush\/(init|\.gitignore|crush\.(json|lock)|logs\/crush[^/]*\.log)$/],
  homes,
};
