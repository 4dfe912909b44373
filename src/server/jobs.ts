// The jobs of one server.
import { existsSync, rmSync } from "node:fs";
import { join } from "node:path";
import type { JobState } from "./api.js";
import { HttpError } from "./failure.js";
import { expiredIn, jobsFolder, newJobFolder, REMOVAL, removeFolder } from "./folders.js";
import { type JobInput, ServerJob } from "./job.js";
import { Limiter } from "./limiter.js";
import type { RunSetup } from "./run-setup.js";

export interface NewJob extends RunSetup {
  readonly input: JobInput;
}

export class Jobs {
  readonly #jobs = new Map<string, ServerJob>();
  /** With those whose upload is still arriving. */
  readonly #folders = new Set<string>();
  readonly #limiter = new Limiter();

  /** `receive` gets the new job's folder. Nothing is left if it throws. */
  async add(receive: (folder: string) => Promise<NewJob>): Promise<JobState> {
    const { id, folder } = newJobFolder();
    this.#folders.add(folder);
    try {
      await this.sweep();
      const { input, settings } = await receive(folder);
      const job = new ServerJob(id, folder, input, this.#limiter, settings);
      this.#jobs.set(id, job);
      return job.state;
    } catch (error) {
      await this.#remove(id, folder);
      throw error;
    }
  }

  get(id: string): ServerJob {
    const job = this.#jobs.get(id);
    if (job && existsSync(job.folder)) return job;
    throw new HttpError(404, {
      en: "There is no such job. It may have expired: open its files again.",
      zh: "找不到这个任务，它可能已经过期，或服务已重启。请重新打开文件。",
    });
  }

  delete(id: string): Promise<void> {
    return this.#remove(id, this.get(id).folder);
  }

  /** Deletes what has expired, whichever server made it. */
  async sweep(): Promise<void> {
    const parent = jobsFolder();
    await Promise.allSettled(expiredIn(parent).map((id) => this.#remove(id, join(parent, id))));
  }

  /** For the exit of the process, after which nobody could reach these jobs. */
  abandon(): void {
    for (const job of this.#jobs.values()) void job.close();
    for (const folder of this.#folders) {
      try {
        rmSync(folder, REMOVAL);
      } catch {
        // A later server's sweep gets it.
      }
    }
  }

  async #remove(id: string, folder: string): Promise<void> {
    const job = this.#jobs.get(id);
    this.#jobs.delete(id);
    await job?.close();
    await removeFolder(folder);
    this.#folders.delete(folder);
  }
}
