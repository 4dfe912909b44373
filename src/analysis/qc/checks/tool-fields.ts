import type { Message, Part } from "../../../model/metamodel.js";
import { at, defineCheck, type Finding, faults } from "../check.js";

const NO_NAME = { en: "A call has no tool name.", zh: "调用缺少工具名。" };
const NO_ID = {
  en: "A call has no id, though its source gives one to each.",
  zh: "调用缺少 id，而该来源的调用都应带有 id。",
};
const MALFORMED = { en: "A call's arguments are not valid JSON.", zh: "调用的参数不是合法的 JSON。" };

/** An id ties a result to a call that the model asked its agent to run. The provider's and the harness's own need none. */
const needsId = ({ byProvider, inText }: Part, { author }: Message): boolean =>
  author === "model" && !byProvider && !inText;

export const toolFields = defineCheck({
  id: "tool-fields",
  group: "tools",
  severity: "fatal",
  title: { en: "Complete calls", zh: "调用字段完整" },
  fault: { en: "Incomplete call", zh: "调用字段不完整" },
  about: {
    en: "A call lacks a name, an id that its source should give, or arguments that parse. A tool that takes free text, or no arguments, is left alone, and a call that the provider ran, such as a hosted search, needs no id.",
    zh: "调用缺少工具名、缺少来源应有的 id，或参数无法解析。接受自由文本或无需参数的工具不受影响；由服务商执行的调用（如内置的网页搜索）无需 id。",
  },
  options: {},
  judge({ model: { capabilities }, threads }) {
    const findings: Finding[] = [];
    for (const { part, message, tool } of threads.flatMap(({ calls }) => calls)) {
      const { toolName, callId, malformed, rawArguments } = part;
      if (!toolName?.trim()) findings.push({ message: NO_NAME, ...at(message, part) });
      if (capabilities.callIds && !callId && needsId(part, message))
        findings.push({ message: NO_ID, ...at(message, part) });
      if (malformed && !tool.freeText) findings.push({ message: MALFORMED, ...at(message, part), quote: rawArguments });
    }
    return faults(findings);
  },
});
