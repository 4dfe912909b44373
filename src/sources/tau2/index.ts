import { asObject, asObjects, type JsonObject } from "../../base/json.js";
import type { Head } from "../../input/head.js";
import { anyRecord, firstRecord, hasKeys, RECORDS_ALL, type Source } from "../contract.js";
import { indexBeside, readResults, readSimulations } from "./results.js";
import { isVoice } from "./simulation.js";

const hasSettings = ({ info }: JsonObject): boolean => hasKeys(asObject(info), "agent_info", "environment_info");
const isSimulation = (record: JsonObject): boolean => hasKeys(record, "task_id", "termination_reason", "start_time");

/** The simulations of a results file, or else the file's own records. */
const simulationsIn = ({ records }: Head): JsonObject[] =>
  records.flatMap((record) => (record.simulations ? asObjects(record.simulations) : [record]));

const VOICE = {
  id: "ticks",
  origin: "`ticks` in every simulation, 1.0",
  test(head: Head): boolean {
    const simulations = simulationsIn(head);
    return simulations.length > 0 && simulations.every(isVoice);
  },
};

export const tau2: Source = {
  id: "tau2",
  name: "tau2-bench",
  faces: [
    {
      id: "results",
      title: { en: "the results of a run", zh: "一次运行的结果" },
      indexKeys: ["simulations"],
      signals: [
        {
          id: "settings",
          weight: 3,
          origin: "`simulations` beside `info.agent_info` and `info.environment_info`, 0.1",
          test: firstRecord((results) => Array.isArray(results.simulations) && hasSettings(results)),
        },
        {
          id: "simulations",
          weight: 3,
          origin: "`task_id`, `termination_reason` and `start_time` in `simulations`, 0.1",
          test: firstRecord(({ simulations }) => asObjects(simulations).some(isSimulation)),
        },
      ],
      vetoes: [VOICE],
      capabilities: RECORDS_ALL,
      read: readResults,
    },
    {
      id: "simulation",
      title: { en: "one simulation", zh: "单次模拟" },
      indexKeys: ["termination_reason"],
      signals: [
        {
          id: "simulation",
          weight: 3,
          origin: "`task_id`, `termination_reason` and `start_time` beside `messages`, 0.1",
          test: anyRecord((record) => isSimulation(record) && hasKeys(record, "messages")),
        },
        {
          id: "both-costs",
          weight: 3,
          origin: "`agent_cost` and `user_cost`, or `turn_idx` on a message, 0.1",
          test: anyRecord(
            (record) =>
              hasKeys(record, "agent_cost", "user_cost") ||
              asObjects(record.messages).some((message) => hasKeys(message, "turn_idx")),
          ),
        },
      ],
      vetoes: [VOICE],
      capabilities: RECORDS_ALL,
      sideFiles: indexBeside,
      read: readSimulations,
    },
    {
      id: "voice",
      title: { en: "a voice run", zh: "语音运行记录" },
      indexKeys: ["ticks", "simulations"],
      signals: [
        { ...VOICE, weight: 3 },
        {
          id: "simulation",
          weight: 3,
          origin: "`task_id`, `termination_reason` and `start_time`, 1.0",
          test: (head) => simulationsIn(head).some(isSimulation),
        },
      ],
      instead: {
        en: "Both sides speak at once in it, so it has no turns to read. Bring a text run.",
        zh: "其中双方同时说话，没有可读取的轮次。请提供文本形式的运行记录。",
      },
    },
    {
      id: "index",
      title: { en: "the settings and tasks of a run", zh: "运行设置和任务列表" },
      indexKeys: ["tasks"],
      signals: [
        {
          id: "settings",
          weight: 3,
          origin: "`info.agent_info` and `info.environment_info`, 0.1",
          test: firstRecord(hasSettings),
        },
        {
          id: "no-simulations",
          weight: 3,
          origin: "`tasks` with no `simulations`, 1.0",
          test: firstRecord(({ tasks, simulations }) => Array.isArray(tasks) && asObjects(simulations).length === 0),
        },
      ],
      instead: {
        en: "It holds no simulation. If there is a `simulations` folder beside it, bring the folder that holds both.",
        zh: "其中没有模拟记录。如果旁边有 `simulations` 文件夹，请提供同时包含两者的文件夹。",
      },
    },
  ],
  tools: { finishes: ["done"], othersAreCustom: true },
};
