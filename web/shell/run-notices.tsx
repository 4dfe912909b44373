// What became of a job's latest run.
import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { type Wording, wordingOf } from "../../src/base/languages.js";
import { grouped, joined } from "../../src/base/words.js";
import type { Catalogue, JobState, ReplacedRun, RunTotals } from "../../src/server/api.js";
import { t } from "../ui/preferences.js";
import { EncodingField } from "../views/settings/encoding.js";
import { describeUsed } from "../views/settings/words.js";
import { LoadingOrError } from "./loading.js";

const CLOSE = { en: "Close", zh: "关闭" };

export function FailedRun({ job, onClose }: { readonly job: JobState; onClose(): void }): JSX.Element | null {
  const error = wordingOf(job, "error");
  if (!error) return null;
  if (!job.finished) return <LoadingOrError error={error} />;
  return (
    <div class="notice bad row" role="alert">
      <p class="grow">
        {t({
          en: `The new run failed, and these are the earlier results. ${error.en}`,
          zh: `重新运行失败，下面仍是原来的结果。${error.zh}`,
        })}
      </p>
      <button type="button" class="quiet" onClick={onClose}>
        {t(CLOSE)}
      </button>
    </div>
  );
}

interface OfferProps {
  readonly job: JobState;
  onChoose(encoding: string | null): void;
}

/** The warning advises a flag, which this takes the place of. */
export function EncodingOffer({ job, onChoose }: OfferProps): JSX.Element | null {
  if (!job.warnings.some((warning) => warning.includes("--zip-encoding"))) return null;
  return (
    <div class="notice info row">
      <p>
        {t({
          en: "If names look garbled, choose their encoding. The job then runs again.",
          zh: "如果文件名是乱码，请选择它们的编码，任务会随即重新运行。",
        })}
      </p>
      <EncodingField value={job.zipEncoding} onChange={(encoding) => onChoose(encoding ?? null)} />
    </div>
  );
}

const TOTALS: Readonly<Record<keyof RunTotals, Wording>> = {
  sessions: { en: "Sessions", zh: "会话" },
  passed: { en: "Passed", zh: "通过" },
  lintFindings: { en: "Lint findings", zh: "规则发现的问题" },
};

/** The number that passed is always given, and the others where they changed. */
function describeTotals(before: ReplacedRun, now: RunTotals): Wording {
  const sentences = (Object.keys(TOTALS) as (keyof RunTotals)[]).flatMap((key): Wording[] => {
    const [{ en, zh }, was, is] = [TOTALS[key], grouped(before[key]), grouped(now[key])];
    if (was !== is) return [{ en: `${en}: ${was} before, now ${is}.`, zh: `${zh}：原为 ${was}，现为 ${is}。` }];
    return key === "passed" ? [{ en: `${en}: ${is}, as before.`, zh: `${zh}：仍为 ${is}。` }] : [];
  });
  const [up, down] = [grouped(before.nowPassing), grouped(before.nowFailing)];
  if (before.nowPassing > 0 && before.nowFailing > 0)
    sentences.push({
      en: `Newly passing: ${up}, newly failing: ${down}.`,
      zh: `${up} 个转为通过，${down} 个转为不通过。`,
    });
  return joined(sentences);
}

interface ChangesProps {
  readonly job: JobState;
  readonly catalogue: Catalogue;
  /** Runs the job by the settings of this run. */
  onBack(run: number): void;
}

export function RunChanges({ job, catalogue, onBack }: ChangesProps): JSX.Element | null {
  const [closed, setClosed] = useState(false);
  const { replaced } = job;
  if (!replaced || closed) return null;
  return (
    <div class="notice info row run-changes" role="status">
      <p class="grow">
        <strong>{t(joined([{ en: "Run again.", zh: "已重新运行。" }, describeTotals(replaced, job)]))}</strong>{" "}
        <span class="muted">
          {t({ en: "Earlier settings: ", zh: "原来的设置：" })}
          {describeUsed(replaced, catalogue)}
        </span>
      </p>
      <button type="button" onClick={() => onBack(replaced.run)}>
        {t({ en: "Back to the earlier settings", zh: "恢复原来的设置" })}
      </button>
      <button type="button" class="quiet" onClick={() => setClosed(true)}>
        {t(CLOSE)}
      </button>
    </div>
  );
}
