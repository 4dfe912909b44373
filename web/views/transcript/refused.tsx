import type { JSX } from "preact";
import { wordingOf } from "../../../src/base/languages.js";
import type { Inspection } from "../../../src/inspect/reading.js";
import { Badge } from "../../ui/badge.js";
import { t } from "../../ui/preferences.js";
import { Reasons } from "../model/reasons.js";
import { NextStep } from "./verdict.js";

/** In place of the library's next step, which names an option of the command line. */
const CHOOSE_SOURCE = {
  en: "If you know what wrote it, choose that source in the Model view.",
  zh: "如果确知它出自哪个智能体，请在“模型”页指定来源。",
};

interface Props {
  readonly inspection: Inspection;
  /** The address of the file's Model view. */
  readonly href: string;
}

/** Why a file has no transcript. */
export function Refused({ inspection: { input, verdict, reasons, refusal }, href }: Props): JSX.Element {
  const undecided = reasons.some(({ code }) => code === "unrecognised" || code === "ambiguous");
  const advised = refusal ?? reasons.find(({ nextStep }) => nextStep);
  return (
    <section class="card stack refused">
      <div class="row">
        <Badge state={verdict} />
        <h2>{t({ en: "This file was not read, so it has no transcript", zh: "此文件未被读取，因此没有对话" })}</h2>
      </div>
      <code class="muted">{input}</code>
      <Reasons reasons={reasons} />
      <NextStep step={undecided ? CHOOSE_SOURCE : advised && wordingOf(advised, "nextStep")} />
      <a href={href}>{t({ en: "See the details in the Model view", zh: "在“模型”页查看详情" })}</a>
    </section>
  );
}
