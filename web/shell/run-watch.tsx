// Follows a job's latest run, whichever tab started it.
import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import { wordedCause } from "../../src/base/errors.js";
import type { Wording } from "../../src/base/languages.js";
import { grouped } from "../../src/base/words.js";
import type { Progress } from "../../src/engine/options.js";
import type { JobProgress, JobState } from "../../src/server/api.js";
import { t } from "../ui/preferences.js";
import { request } from "./client.js";
import { LoadingOrError } from "./loading.js";
import { ProgressCard } from "./progress-card.js";

const POLL_MS = { running: 200, done: 1500, failed: 1500 } as const;
const PHASES = { recognising: { en: "Recognising", zh: "识别中" }, reading: { en: "Reading", zh: "读取中" } } as const;
const EARLIER_STAY = {
  en: "Running again. The earlier results stay until it has finished.",
  zh: "正在重新运行，完成之前仍显示原来的结果。",
};

interface Props {
  readonly job: JobState;
  onChange(job: JobState): void;
  onCancel(): void;
}

function usePolling({ job, onChange }: Props): { progress?: Progress; error?: Wording } {
  const [polled, setPolled] = useState<{ job?: JobState; progress?: Progress; error?: Wording }>({});
  useEffect(() => {
    let wanted = true;
    const poll = async (): Promise<void> => {
      const { run, status, progress } = await request<JobProgress>(`jobs/${job.id}/progress`);
      const changed = run === job.run && status === job.status ? undefined : await request<JobState>(`jobs/${job.id}`);
      if (wanted && changed) onChange(changed);
      else if (wanted) setPolled({ job, progress });
    };
    const timer = setTimeout(
      () => poll().catch((fault) => wanted && setPolled({ job, error: wordedCause(fault) })),
      POLL_MS[job.status],
    );
    return () => {
      wanted = false;
      clearTimeout(timer);
    };
  }, [job, polled]);
  return polled.job === job ? polled : {};
}

/** The progress is its own state, so that the results beside it are not drawn again with each step. */
export function RunWatch(props: Props): JSX.Element | null {
  const { job, onCancel } = props;
  const { progress, error } = usePolling(props);
  if (error) return <LoadingOrError error={error} />;
  if (job.status !== "running") return null;
  const { phase = "recognising", done = 0, total = 0 } = progress ?? {};
  const label = `${t(PHASES[phase])}${total > 0 ? ` ${grouped(done)} / ${grouped(total)}` : "…"}`;
  const share = total > 0 ? done / total : undefined;
  if (!job.finished) return <ProgressCard label={label} share={share} onCancel={onCancel} />;
  return <ProgressCard label={`${t(EARLIER_STAY)} ${label}`} share={share} onCancel={onCancel} inline />;
}
