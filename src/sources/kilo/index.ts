// Kilo CLI is a fork of OpenCode that keeps its formats, so it is read by OpenCode's readers.
import type { Head } from "../../input/head.js";
import type { Mark } from "../../match/engine.js";
import { anyRecord, type Face, firstRecord, type Source } from "../contract.js";
import { databaseFace, EXPORT_FACE, STREAM_FACE, TOOLS } from "../opencode/faces.js";
import { dataFolder, namedDatabase } from "../opencode/homes.js";
import { hasPartTables, isExport, isStreamEvent, KILO_MARKS } from "../opencode/marks.js";

/** The shared shape weighs only 1, far enough below the threshold that OpenCode's own files still match OpenCode. */
function fork(face: Omit<Face, "signals">, mark: Mark<Head>, origin: string, test: Mark<Head>["test"]): Face {
  return {
    ...face,
    refines: ["opencode"],
    signals: [
      { ...mark, weight: 3 },
      { id: "opencode-shape", weight: 1, origin, test },
    ],
  };
}

export const kilo: Source = {
  id: "kilo",
  name: "Kilo CLI",
  faces: [
    fork(databaseFace(), KILO_MARKS.database, "the tables `session`, `message` and `part`, 7.7", hasPartTables),
    fork(EXPORT_FACE, KILO_MARKS.export, "a `ses_` id in `info`, beside `messages`, 7.7", firstRecord(isExport)),
    fork(STREAM_FACE, KILO_MARKS.stream, "`type`, `timestamp` and `sessionID`, 7.7", anyRecord(isStreamEvent)),
  ],
  tools: {
    reads: [...TOOLS.reads, "board_read", "cron_list", "kilo_local_recall"],
    writes: [
      ...TOOLS.writes,
      "board_post",
      "cron_create",
      "cron_delete",
      "schedule_wakeup",
      "cancel_wakeup",
      "link_pr",
      "goal",
    ],
    shell: { bash: "command" },
  },
  homes(host) {
    const folder = dataFolder(host, "kilo");
    return [...namedDatabase(host.env.KILO_DB, folder), `${folder}/kilo*.db`, `${folder}/opencode*.db`];
  },
  companions: [/\/tool-output\/tool_\w+$/, /\/kilo\/(auth\.json$|(log|snapshot|bin|storage\/session_diff)\/)/],
};
