import type { Job } from "../../engine/job.js";
import type { Verdict } from "../../model/values.js";
import { maskSecrets } from "../../privacy/masking.js";
import { withCopies } from "../inspect/job.js";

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
  /** The other files that hold it. */
  readonly copies?: readonly string[];
}

export const job: Job<undefined, FoundSession | undefined> = {
  name: "find",
  withCopies: (session, copiesOf) => session && withCopies(session, copiesOf),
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
        cwd: cwd && maskSecrets(cwd),
        turns: main?.turns.length ?? 0,
      };
    },
};
