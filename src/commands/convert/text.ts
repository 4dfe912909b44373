// The summary of a conversion, for standard error.
import { mapValues } from "../../base/collections.js";
import { lookUp } from "../../base/json.js";
import { verbatim, type Wording } from "../../base/languages.js";
import { counted, grouped, joined } from "../../base/words.js";
import { escapeControls } from "../../reports/terminal.js";
import { OMISSIONS_IN_CHINESE } from "../../writers/omissions.js";
import { type Cause, describeCause } from "../../writers/training/causes.js";
import type { ConvertOutcome } from "./index.js";
import { DROPS, type Drop, type TrainingTotals } from "./manifest.js";

const LISTED = 6;

function shortList(all: readonly Wording[]): Wording {
  const more = all.length - LISTED;
  const rest = more > 0 ? [{ en: `${more} more`, zh: `另外 ${more} 项` }] : [];
  return joined([...all.slice(0, LISTED), ...rest], { en: ", ", zh: "、" });
}

/** What ends a sentence that lists these counts. Names that `chinese` lacks are ids. */
function listed(
  counts: Readonly<Record<string, number>> | undefined,
  chinese: Readonly<Record<string, string>> = {},
): Wording {
  if (!counts) return { en: ".", zh: "。" };
  const { en, zh } = shortList(
    Object.entries(counts).map(([name, count]) => ({
      en: `${name} (${grouped(count)})`,
      zh: `${lookUp(chinese, name) ?? name}（${grouped(count)}）`,
    })),
  );
  return { en: `: ${en}.`, zh: `：${zh}。` };
}

const withList = (lead: Wording, list: Wording): Wording => joined([lead, list], verbatim(""));

const indented = (lines: readonly (Wording | false)[]): Wording[] =>
  lines.flatMap((line) => (line ? mapValues(line, (text) => `  ${text}`) : []));

function untrainedLines(untrained: TrainingTotals["untrained"]): Wording[] {
  const causes = Object.entries(untrained).map(([cause, count]) => ({ count, ...describeCause(cause as Cause) }));
  if (causes.length === 0) return [];
  const width = Math.max(...causes.map(({ count }) => grouped(count).length));
  const lines = causes.map(({ count, about, nextStep }) => {
    const figure = grouped(count).padStart(width);
    return joined([{ en: `${figure}  ${about.en}.`, zh: `${figure}  ${about.zh}。` }, nextStep ?? []].flat());
  });
  return [{ en: "Not trained on, since the reply:", zh: "以下回复不参与训练，因为它：" }, ...indented(lines)];
}

function trainingLines({ rows, trainedReplies, repeatedRows, inferredTools, untrained }: TrainingTotals): Wording[] {
  const names = shortList(Object.keys(inferredTools).map(escapeControls).map(verbatim));
  return [
    {
      en: `Wrote ${counted(rows, "row")} with ${counted(trainedReplies, "trained reply", "trained replies")}.`,
      zh: `已写出 ${grouped(rows)} 行，其中 ${grouped(trainedReplies)} 条回复参与训练。`,
    },
    ...indented([
      repeatedRows > 0 && {
        en: `Skipped ${counted(repeatedRows, "row")} equal to an earlier one.`,
        zh: `已跳过与前面重复的 ${grouped(repeatedRows)} 行。`,
      },
      names.en !== "" && {
        en: `Inferred the parameters of ${names.en} from the calls. --tools gives the real ones.`,
        zh: `这些工具的参数是根据调用推断的：${names.zh}。可用 --tools 提供真实的参数。`,
      },
      ...untrainedLines(untrained),
    ]),
  ];
}

const NOTHING_TO_TRAIN: Wording = { en: "had no reply to train on", zh: "没有可用于训练的回复" };

function dropLine(drop: Drop, count: number, { training, failedChecks, findings = {} }: ConvertOutcome): Wording {
  const causes = drop === "failed" ? failedChecks : drop === "findings" ? findings : undefined;
  const { en, zh } = drop === "empty" && training ? NOTHING_TO_TRAIN : DROPS[drop];
  return withList({ en: `${grouped(count)} ${en}`, zh: `${grouped(count)} 个会话${zh}` }, listed(causes));
}

const NO_OUTCOMES: Wording = {
  en: "No run has an outcome, so --resolved keeps none. Give the folder with the benchmark's result files, or --outcomes FILE.",
  zh: "所有轨迹都没有结果，因此 --resolved 一条也不会保留。请提供含有基准测试结果文件的文件夹，或使用 --outcomes FILE。",
};

/** There is none where everything was written and nothing else was asked for. Training rows always have one. */
export function conversionLines(outcome: ConvertOutcome, curated: boolean): Wording[] {
  const { sessions, kept, dropped, maskedReplies, redacted, redactedKinds, omitted, manifest } = outcome;
  const { training } = outcome;
  const details = indented([
    ...Object.entries(dropped).map(([drop, count]) => dropLine(drop as Drop, count, outcome)),
    dropped.unscored === sessions - (dropped.unread ?? 0) && NO_OUTCOMES,
    maskedReplies > 0 &&
      !training && {
        en: `Masked ${counted(maskedReplies, "reply", "replies")} with a hard defect.`,
        zh: `已屏蔽 ${grouped(maskedReplies)} 条有确定缺陷的回复。`,
      },
    redacted > 0 &&
      withList(
        { en: `Redacted ${counted(redacted, "text")}`, zh: `已脱敏 ${grouped(redacted)} 处文本` },
        listed("text" in redactedKinds ? undefined : redactedKinds),
      ),
    Object.keys(omitted).length > 0 &&
      withList({ en: "Left out", zh: "已略去" }, listed(omitted, OMISSIONS_IN_CHINESE)),
    manifest !== undefined && { en: `Manifest: ${escapeControls(manifest)}`, zh: `清单：${escapeControls(manifest)}` },
  ]);
  if (details.length === 0 && !curated && !training) return [];
  return [
    {
      en: `Kept ${grouped(kept)} of ${counted(sessions, "session")}.`,
      zh: `共 ${grouped(sessions)} 个会话，保留 ${grouped(kept)} 个。`,
    },
    ...details,
    ...(training ? trainingLines(training) : []),
  ];
}
