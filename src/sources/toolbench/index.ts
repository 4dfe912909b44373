import { asObject, asObjects, asString, type JsonObject } from "../../base/json.js";
import { anyRecord, firstRecord, hasKeys, type ReferenceFace, type Source } from "../contract.js";

const CHOSEN_PATH = "jq '.answer_generation | {messages: .train_messages[-1], functions: .function}'";

const answer: ReferenceFace = {
  id: "answer",
  title: { en: "an answer file", zh: "答案文件" },
  indexKeys: ["answer_generation"],
  signals: [
    {
      id: "generation",
      weight: 3,
      origin: "`valid_data`, `final_answer` and `function` in `answer_generation`, 2023",
      test: firstRecord((record) =>
        hasKeys(asObject(record.answer_generation), "valid_data", "final_answer", "function"),
      ),
    },
    {
      id: "search",
      weight: 2,
      origin: "`win` and `forward_args` beside it, 2023",
      test: firstRecord((record) => hasKeys(record, "win", "forward_args")),
    },
  ],
  instead: {
    en: `Bring the path that its search chose instead, which is OpenAI messages: \`${CHOSEN_PATH}\`.`,
    zh: `请改为提供其搜索选中的路径，那是 OpenAI messages 格式：\`${CHOSEN_PATH}\`。`,
  },
};

const actsInText = ({ from, value }: JsonObject): boolean =>
  from === "assistant" && (asString(value) ?? "").includes("\nAction Input: ");

const isStep = ({ id, conversations }: JsonObject): boolean =>
  /^Step \d+: /.test(asString(id) ?? "") && asObjects(conversations).some(actsInText);

// As ShareGPT, a row's calls would be plain text, and each call would recur in every later row of its run.
const rows: ReferenceFace = {
  id: "rows",
  title: { en: "a file of training rows", zh: "训练数据文件" },
  indexKeys: ["conversations"],
  signals: [
    {
      id: "step",
      weight: 3,
      origin: "`Step N:` as a row's id, and `Action Input:` in a reply, 2023",
      test: anyRecord(isStep),
    },
    {
      id: "function",
      weight: 2,
      origin: "`from: function` in such a row, 2023",
      test: anyRecord((row) => isStep(row) && asObjects(row.conversations).some(({ from }) => from === "function")),
    },
  ],
  instead: {
    en: `Its calls are lines of text. Bring the OpenAI messages in its answer files instead: \`${CHOSEN_PATH}\`.`,
    zh: `其中的调用只是文本行。请改为提供其答案文件中的 OpenAI messages：\`${CHOSEN_PATH}\`。`,
  },
};

export const toolBench: Source = { id: "toolbench", name: "ToolBench", faces: [answer, rows] };
