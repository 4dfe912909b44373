// Why an input gives no session, and what to do about it.
import { type Worded, type Wording, worded } from "../base/languages.js";
import { wordedSentence } from "../base/words.js";
import type { Shape } from "./shape.js";
import type { Reason } from "./verdict.js";

export interface Refusal extends Readonly<Worded<"nextStep">> {
  readonly reason: Reason;
  readonly shape?: Shape;
}

export function refusalOf(code: Reason["code"], message: Wording, nextStep: Wording): Refusal {
  return { reason: { code, ...worded("message", message) }, ...worded("nextStep", nextStep) };
}

const CHECK_ACCESS: Wording = {
  en: "Check that it is there, and that you may read it",
  zh: "请确认它存在，且你有读取权限",
};

/** A cause may bring its own next step, as a second sentence. */
const split = (cause: string): (string | undefined)[] => /^(.*?)(?:(?:\. |。)(.+))?$/s.exec(cause)?.slice(1) ?? [];

export function unreadable(cause: Wording): Refusal {
  const [en, nextEn = CHECK_ACCESS.en] = split(cause.en);
  const [zh, nextZh = CHECK_ACCESS.zh] = split(cause.zh);
  const message = { en: `It cannot be read: ${en}.`, zh: `无法读取：${zh}。` };
  return refusalOf("unreadable", message, wordedSentence({ en: nextEn, zh: nextZh }));
}
