// Reads a chat history, one chat at a time.
import { damaged, type Fate, MAPPED, noise, unknown } from "../../builder/fate.js";
import type { SessionBuilder } from "../../builder/session.js";
import { fromIso } from "../../builder/time.js";
import type { InputFile } from "../../input/file.js";
import { type Line, linesOf } from "../../input/lines.js";
import type { Loc } from "../../model/values.js";
import type { ReadContext } from "../contract.js";
import { CHAT_START, entriesOf, isBlank, textOf } from "./entries.js";
import { addReply, type PendingReply, type Setting } from "./reply.js";
import { type AddedFiles, costsIn, Report, usageIn } from "./report.js";

const MODEL = /^(Main model|Models?|Editor model): (\S{1,200}) with ([\w-]{1,40}) edit format/;
const GROUP_ANSWER = /^[^\n]{1,200}\? \(Y\)es\/\(N\)o[^\n]{0,80}\]: \w{0,10}$/;
const ONE_OFF_MODE = /^\/(ask|architect|code|context|help)\s+\S/;
/** Aider put text into the chat, and printed only that it did. */
const ADDS_TEXT =
  /^(Added \d+ lines? of output to the chat|Scraping |(Add the output to the chat|Attempt to fix \w+ errors)\? .{0,80}\by(es)?$)/i;
const STRIPPED = {
  en: "the two spaces that end aider's own lines are gone, so a heading or quotation in a reply cannot be told from a prompt or from aider's output. Bring the file as aider wrote it",
  zh: "aider 自己输出的行末尾的两个空格已丢失，无法把回复中的标题或引用与提问、aider 的输出区分开。请提供 aider 原样写出的文件",
};

class Chat {
  #main: Setting = {};
  #editor?: Setting;
  /** A command such as `/ask why` sets the mode for one prompt, which aider then logs again by itself. */
  #oneOff?: { readonly format: string; readonly command: string };
  #handedToEditor = false;
  #pending?: PendingReply;
  /** The running cost may go on from an earlier chat. */
  #earlierCost: number | undefined;
  /** What the screen showed of text that goes with the next request. */
  #notice?: { readonly loc: Loc; readonly text: string };
  /** The first message since the history was last cleared. */
  #historyStart = 0;

  constructor(readonly session: SessionBuilder) {}

  input(text: string, loc: Loc): Fate {
    if (text === "" || text === "<blank>") return noise("blank-input");
    if (GROUP_ANSWER.test(text)) return noise("confirmation");
    const plan = this.#format === "architect" ? this.#pending?.text : undefined;
    this.flush();
    const { main } = this.session;
    this.#handedToEditor = plan?.endsWith(text) === true && (plan === text || plan.startsWith("<thinking-"));
    if (this.#handedToEditor) main.injected({ loc }, text).sent = false;
    else if (/^[/!]/.test(text)) {
      const format = ONE_OFF_MODE.exec(text)?.[1];
      this.#oneOff = format === undefined ? undefined : { format, command: text };
      main.injected({ loc }, text, "command").sent = false;
      if (/^\/(clear|reset)\b/.test(text)) this.#clear();
    } else {
      if (!this.#oneOff?.command.endsWith(text)) this.#oneOff = undefined;
      this.#addNotice();
      main.prompt({ loc }, text);
    }
    return MAPPED;
  }

  reply(text: string, loc: Loc): Fate {
    const added = this.#pending?.report.addedFiles;
    this.flush();
    if (added) this.#addFiles(added);
    this.#addNotice();
    this.#pending = { loc, text, report: new Report() };
    return MAPPED;
  }

  output(text: string, loc: Loc): Fate {
    const { main } = this.session;
    this.#noteCost(text, loc);
    if (this.#take(text, loc)) return MAPPED;
    const [, role, model, format] = MODEL.exec(text) ?? [];
    const usage = usageIn(text);
    if (role === "Editor model") this.#editor = { model, format };
    else if (role) {
      if (this.#format !== "architect") this.flush();
      if (!this.#pending) this.#main = { model, format };
      main.model ??= model;
    } else if (/^Aider v\d/.test(text)) this.session.producerVersion ??= text.slice("Aider v".length);
    else if (usage) main.sideCall({ loc }, "other", usage, this.#main.model);
    else if (/^litellm\.\w{1,60}(Error|Timeout)|^litellm\.Timeout/.test(text)) {
      this.#breakOff("error");
      main.madeUp({ loc }, text, "error");
    } else if (text.startsWith("^C ")) {
      // After a finished reply the key is pressed at the input line, to leave the program.
      const last = main.messages.at(-1);
      const working = this.#pending
        ? !this.#pending.report.usage
        : last?.author === "human" || last?.purpose === "error";
      if (!working) return noise("exit-key");
      this.#breakOff("aborted");
      main.injected({ loc }, [{ partType: "text", content: text, sentAs: "^C KeyboardInterrupt" }], "interruption");
    } else return noise("console-output");
    return MAPPED;
  }

  /** Adds the pending reply to the thread, once aider's output about it has ended. */
  flush(): void {
    if (!this.#pending) return;
    const format = this.#format;
    const byEditor = this.#handedToEditor || (format === "architect" && this.#pending.report.named.size > 0);
    const setting = byEditor ? (this.#editor ?? {}) : { model: this.#main.model, format };
    const { main } = this.session;
    const first = main.messages.length;
    addReply(main, this.#pending, setting);
    // An editor works in a context of its own, and a reply that failed is asked for again.
    if (byEditor || this.#pending.stopReason === "error")
      for (const message of main.messages.slice(first)) message.sent = false;
    this.#pending = undefined;
  }

  /** Whether the output is about the pending reply or the next request. */
  #take(text: string, loc: Loc): boolean {
    const addsText = ADDS_TEXT.test(text);
    if (addsText) this.#notice ??= { loc, text };
    if (this.#pending && /^Model \S+ has hit a token limit/.test(text)) this.#pending.stopReason = "limit";
    return this.#pending?.report.take(text, loc) || addsText;
  }

  #noteCost(text: string, loc: Loc): void {
    const costs = costsIn(text);
    if (!costs) return;
    this.#earlierCost ??= costs.running - costs.reply;
    this.session.main.statement = { loc, totals: [{ cost: costs.running - this.#earlierCost }] };
  }

  /** Aider reports on a reply once it is whole. */
  #breakOff(reason: "error" | "aborted"): void {
    const pending = this.#pending;
    if (pending && !pending.report.usage && pending.report.named.size === 0) pending.stopReason = reason;
    this.flush();
  }

  #addNotice(): void {
    if (!this.#notice) return;
    const { loc, text } = this.#notice;
    this.session.main.injected({ loc }, [{ partType: "text", content: text, inexact: true }]);
    this.#notice = undefined;
  }

  #addFiles({ loc, paths }: AddedFiles): void {
    const sentAs = `I added these files to the chat: ${paths.join(", ")}\nLet me know if there are others we should add.`;
    this.session.main.injected({ loc }, [{ partType: "text", content: paths.join("\n"), sentAs }]);
  }

  #clear(): void {
    const { main } = this.session;
    main.drop(main.messages.slice(this.#historyStart));
    this.#historyStart = main.messages.length;
    this.#notice = undefined;
  }

  get #format(): string | undefined {
    return this.#oneOff?.format ?? this.#main.format;
  }
}

function readChat(file: InputFile, lines: readonly Line[], context: ReadContext): SessionBuilder {
  const locOf = (line: Line | undefined): Loc => ({ file: file.label, line: line?.number });
  const session = context.session(locOf(lines[0]));
  const account = (some: readonly Line[], fate: Fate): void => {
    for (const line of some) if (!line.damage && !isBlank(line.text)) session.account(locOf(line), fate);
  };
  for (const line of lines) if (line.damage) session.account(locOf(line), damaged(line.damage));
  const started = fromIso(startOf(lines[0]));
  session.id = started;
  session.facts.startedAt = started;
  if (started === undefined) {
    // A file that was cut at the top still has aider's own lines. Any other text is not a chat.
    const isChat = lines.some(({ text }) => /^> (Tokens: \d|Aider v\d|Applied edit to )/.test(text));
    if (!isChat) {
      account(lines, unknown("text-outside-a-chat"));
      return session;
    }
    session.lose(undefined, session.loc, {
      en: "the line that starts this chat is missing",
      zh: "缺少这段对话的起始行",
    });
  } else account(lines.slice(0, 1), MAPPED);
  const chat = new Chat(session);
  const { entries, guessed } = entriesOf(started === undefined ? lines : lines.slice(1));
  for (const entry of entries) account(entry.lines, chat[entry.kind](textOf(entry), locOf(entry.lines[0])));
  chat.flush();
  if (guessed) session.lose("Message", locOf(guessed), STRIPPED);
  return session;
}

const startOf = (line: Line | undefined): string | undefined =>
  line?.text.startsWith("# aider") ? CHAT_START.exec(line.text)?.[1] : undefined;

export function* readHistory(file: InputFile, context: ReadContext): Generator<SessionBuilder, void> {
  let lines: Line[] = [];
  for (const line of linesOf(file)) {
    if (lines.length > 0 && startOf(line)) {
      yield readChat(file, lines, context);
      lines = [];
    }
    if (lines.length > 0 || line.damage || !isBlank(line.text)) lines.push(line);
  }
  if (lines.length > 0) yield readChat(file, lines, context);
}
