import { firstRecord, hasKeys, RECORDS_ALL, type Source } from "../contract.js";
import { readRun } from "./run.js";

export const traeAgent: Source = {
  id: "trae-agent",
  name: "Trae Agent",
  faces: [
    {
      id: "trajectory",
      title: { en: "the trajectory of one task", zh: "单个任务的轨迹" },
      indexKeys: ["llm_interactions"],
      signals: [
        {
          id: "both-lists",
          weight: 3,
          origin: "`llm_interactions` and `agent_steps`, since June 2025",
          test: firstRecord((run) => Array.isArray(run.llm_interactions) && Array.isArray(run.agent_steps)),
        },
        {
          id: "settings",
          weight: 2,
          origin: "`task`, `provider` and `max_steps`, since June 2025",
          test: firstRecord((run) => hasKeys(run, "task", "provider", "max_steps")),
        },
      ],
      capabilities: { ...RECORDS_ALL, reasoning: false, signatures: false },
      grades: { Session: "unavailable" },
      read: readRun,
    },
  ],
  tools: { reads: ["sequentialthinking", "ckg"], shell: { bash: "command" }, finishes: ["task_done"] },
};
