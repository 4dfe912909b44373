// The jobs that this browser has opened. An id is all that protects a job, so no route lists them.
import { useEffect, useState } from "preact/hooks";
import type { JobState } from "../../src/server/api.js";
import { request } from "./client.js";

const STORE = "trajkit.jobs";
const KEPT = 30;

export interface OpenedJob {
  readonly job: JobState;
  /** When it was first opened, which tells jobs of one name apart. */
  readonly time: number;
}

/** Newest first, each as `id time`. */
const stored = (): string[] => localStorage.getItem(STORE)?.split(",") ?? [];

export function rememberJob(id: string): void {
  const others = stored();
  if (others.some((item) => item.startsWith(id))) return;
  localStorage.setItem(STORE, [`${id} ${Date.now()}`, ...others].slice(0, KEPT).join(","));
}

async function withResults(item: string): Promise<OpenedJob[]> {
  const [id, time] = item.split(" ");
  const state = await request<JobState>(`jobs/${id}`).catch(() => undefined);
  const job = state?.status === "done" ? state : state?.finished;
  return job ? [{ job, time: Number(time) }] : [];
}

/** Those that the server still has. Undefined until it has answered. */
export function useOpenedJobs(): readonly OpenedJob[] | undefined {
  const [jobs, setJobs] = useState<OpenedJob[]>();
  useEffect(() => {
    void Promise.all(stored().map(withResults)).then((found) => setJobs(found.flat()));
  }, []);
  return jobs;
}
