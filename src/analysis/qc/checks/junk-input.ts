import { textOf } from "../../../model/messages.js";
import { at, defineCheck, type Finding, faults } from "../check.js";
import { tags } from "../options.js";

/** A longer prompt is judged by its start, and only as filler text. */
const LONGEST_JUNK = 200;
const FILLER = /^\W{0,8}lorem ipsum dolor/i;
const PLACEHOLDER =
  /^(?:(?:this(?:is)?a?|just[a]?)?(?:testing|test|测试(?:一下)?|測試|ceshi)+(?:message|prompt|消息)?\d*|(?:foo|bar|baz)+|(?:blah)+|placeholder|loremipsum|占位符?|随便(?:写写|输入))$/;
const KEYBOARD_RUNS = ["qwertyuiop", "asdfghjkl", "zxcvbnm", "abcdefghij"];
const MASHED = /^(?:asdf?|sdf|qwer?|zxcv?|jkl){2,1000}$|^([a-z\d])\1{3,1000}$/;
/** Noise as a task, though later any of these can answer a question. */
const NO_TASK = /^(?:\d{0,1000}|(.)\1{0,1000}|abc|asd|qwe|todo|tbd)$/u;

function bare(text: string): string {
  return text
    .normalize("NFKC")
    .toLowerCase()
    .replace(/[^\p{L}\p{N}]/gu, "");
}

function isJunk(text: string, keywords: ReadonlySet<string>, opens: boolean, answers: boolean): boolean {
  if (FILLER.test(text)) return true;
  // A slash command such as `/test` is a real request.
  if (text === "" || text.length > LONGEST_JUNK || /^\/\p{L}/u.test(text)) return false;
  const word = bare(text);
  if (keywords.has(word || text)) return true;
  if (answers && /^(?:\d+|test|testing|测试)$/.test(word)) return false;
  if (PLACEHOLDER.test(word) || (MASHED.test(word) && !/\d[^\d\s]\d/.test(text))) return true;
  if (word.length >= 4 && KEYBOARD_RUNS.some((run) => run.startsWith(word))) return true;
  return opens && NO_TASK.test(word) && !/\d ?[-+*/×÷^] ?\d/.test(text);
}

export const junkInput = defineCheck({
  id: "junk-input",
  group: "content",
  severity: "fatal",
  title: { en: "Junk input", zh: "垃圾或占位输入" },
  fault: { en: "Junk prompt", zh: "提问是垃圾或占位内容" },
  about: {
    en: 'A whole human prompt is a placeholder or noise, such as `test`, `asdf`, `1111`, lorem ipsum or one of `keywords`. A short real follow-up such as "continue" is not, nor is a number or `test` in answer to a question.',
    zh: "整条用户提问是占位或无意义内容，如 `测试`、`asdf`、`1111`、lorem ipsum 或 `keywords` 中的词。“继续”“好的”这类正常的简短追问不算，回答模型问题时输入的数字或 `测试` 也不算。",
  },
  options: { keywords: tags({ en: "Further prompts that are junk", zh: "其他视为垃圾的提问" }) },
  judge({ model, threads }, { keywords }) {
    if (!model.capabilities.prompts)
      return { skip: { en: "The source does not record prompts.", zh: "该来源不记录用户提问。" }, unchecked: true };
    const listed = new Set(keywords.map((keyword) => bare(keyword) || keyword.trim()));
    const message = {
      en: "A prompt is a placeholder or noise. Record the run with a real request.",
      zh: "用户提问是占位或无意义内容。请用真实的任务重新录制。",
    };
    const findings: Finding[] = [];
    for (const { messages } of threads) {
      let reply: (typeof messages)[number] | undefined;
      let opens = true;
      for (const said of messages) {
        if (said.author === "model") reply = said;
        // With an image or a file, the words are only a caption.
        if (said.author === "human" && said.parts.every(({ partType }) => partType === "text")) {
          const text = textOf(said).trim();
          const answers = reply !== undefined && /[?？]/.test(textOf(reply).slice(-LONGEST_JUNK));
          if (isJunk(text, listed, opens, answers)) findings.push({ message, ...at(said), quote: text });
        }
        opens &&= said.author === "harness";
      }
    }
    return faults(findings);
  },
});
