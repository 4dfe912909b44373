// Makes a job of an upload, a path or a sample.
import type { Context } from "hono";
import type { LintSettings } from "../analysis/lint/setup.js";
import { UsageError } from "../base/errors.js";
import type { JsonObject } from "../base/json.js";
import type { JobState } from "./api.js";
import type { Env } from "./guard.js";
import type { JobInput } from "./job.js";
import type { Jobs, NewJob } from "./jobs.js";
import { languageOf, objectBody, objectIn } from "./requests.js";
import { inputAtPath } from "./roots.js";
import { receiveSample } from "./samples.js";
import { changedSettings, defaultSettings, SETTING_KEYS } from "./settings.js";
import { checkUploadSize, receiveFile, receiveForm } from "./upload.js";

export interface ServerSetup {
  readonly roots: readonly string[];
  readonly showContent: boolean;
  readonly lint: LintSettings;
  readonly zipEncoding?: string;
}

export async function createJob(context: Context<Env>, jobs: Jobs, setup: ServerSetup): Promise<JobState> {
  const naming = { language: languageOf(context), zipEncoding: setup.zipEncoding };
  const jobOf = async (input: JobInput, given: JsonObject = {}): Promise<NewJob> => ({
    input: { ...input, ...naming },
    settings: await changedSettings(await defaultSettings(setup.lint), given),
  });
  const { incoming } = context.env;
  const { headers } = incoming;
  checkUploadSize(Number(headers["content-length"] ?? 0));
  if (/^multipart\//i.test(headers["content-type"] ?? ""))
    return jobs.add(async (folder) => {
      const { settings = "", ...input } = await receiveForm(incoming, headers, folder);
      return jobOf(input, objectIn(settings, SETTING_KEYS));
    });
  const name = context.req.query("name");
  if (name !== undefined) return jobs.add(async (folder) => jobOf(await receiveFile(incoming, name, folder)));
  const { path, sample, ...given } = await objectBody(context, ["path", "sample", ...SETTING_KEYS]);
  if (typeof sample === "string" && path === undefined)
    return jobs.add(async (folder) => jobOf(await receiveSample(sample, folder), given));
  if (typeof path !== "string" || path === "" || sample !== undefined)
    throw new UsageError({
      en: 'Give either "path" or "sample", or upload files.',
      zh: '请提供 "path" 或 "sample" 中的一个，或上传文件。',
    });
  const job = await jobOf(inputAtPath(path, setup.roots, setup.showContent), given);
  return jobs.add(async () => job);
}
