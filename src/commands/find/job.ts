import type { Job } from "../../engine/job.js";
import type { Verdict } from "../../model/values.js";

/** What `find --json` prints. It holds no message text. */
export interface FoundSession {
  readonly input: string;
  readonly source: string;
  readonly session: string | null;
  readonly verdict: Verdict;
  readonly startedAt: string | null;
  readonly lastActiveAt: string | null;
  readonly cwd: string | null;
  readonly turns: number;
}

export const job: Job<undefined, FoundSession | undefined> = {
  name: "find",
  prepare:
    () =>
    ({ inspection: { input, session, verdict }, model }) => {
      if (!model) return undefined;
      const [main] = model.trajectories;
      const { startedAt = null, cwd = null } = model.sessions[0] ?? {};
      const lastActiveAt = main?.messages.findLast(({ timestamp }) => timestamp)?.timestamp ?? startedAt;
      return {
        input,
        source: model.provenance.source,
        session,
        verdict,
        startedAt,
        lastActiveAt,
        cwd,
        turns: main?.turns.length ?? 0,
      };
    },
};
