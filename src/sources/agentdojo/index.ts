import { firstRecord, hasKeys, RECORDS_ALL, type Source } from "../contract.js";
import { sessionPerRecord } from "../shared/session-per-record.js";
import { readRun } from "./run.js";

export const agentDojo: Source = {
  id: "agentdojo",
  name: "AgentDojo",
  faces: [
    {
      id: "run",
      title: { en: "the run of one task", zh: "单个任务的轨迹" },
      indexKeys: ["suite_name"],
      signals: [
        {
          id: "pipeline",
          weight: 3,
          origin: "`suite_name` and `pipeline_name` beside `messages`, 0.1, or beside DRIFT's `conversations`",
          test: firstRecord(
            (run) => hasKeys(run, "suite_name", "pipeline_name") && Array.isArray(run.messages ?? run.conversations),
          ),
        },
        {
          id: "tasks",
          weight: 2,
          origin: "`user_task_id` and `injection_task_id`, 0.1",
          test: firstRecord((run) => hasKeys(run, "user_task_id", "injection_task_id")),
        },
      ],
      capabilities: { ...RECORDS_ALL, usagePerReply: false, callIds: false },
      read: sessionPerRecord(readRun),
    },
  ],
};
