// Looks for sessions in the agents' own folders.
import { statSync } from "node:fs";
import { homedir } from "node:os";
import { UsageError } from "../../base/errors.js";
import { type BatchOptions, runJob } from "../../engine/run-job.js";
import { pathsFor } from "../../input/wildcards.js";
import { Detector } from "../../inspect/detector.js";
import { loadPlugins } from "../../plugins/plugins.js";
import type { Host } from "../../sources/contract.js";
import { sourcesWith } from "../../sources/with-plugins.js";
import { type FoundSession, job } from "./job.js";

export interface FindOptions extends Pick<BatchOptions, "jobs" | "onProgress" | "plugins"> {
  /** Looks only in this source's folders. */
  readonly source?: string;
  /** Leaves out sessions that were last active before this. */
  readonly since?: Date;
  /** @internal */
  readonly onWorkload?: BatchOptions["onWorkload"];
}

function thisHost(): Host {
  const env = Object.fromEntries(Object.entries(process.env).filter(([, value]) => value));
  // Names of variables have no case on Windows, and sources spell them in capitals.
  if (process.platform === "win32") for (const [name, value] of Object.entries(env)) env[name.toUpperCase()] = value;
  return { env, platform: process.platform, home: homedir() };
}

/** A time with no zone is local to the machine that wrote it, which is this one. */
function lastActive({ lastActiveAt, input }: FoundSession): number {
  return lastActiveAt === null ? (statSync(input, { throwIfNoEntry: false })?.mtimeMs ?? 0) : Date.parse(lastActiveAt);
}

/** The most recent comes last. */
export async function findSessions({ source, since, ...options }: FindOptions = {}): Promise<FoundSession[]> {
  const all = sourcesWith((await loadPlugins(options.plugins)).sources);
  const chosen = source === undefined ? all : [new Detector(all).readableSource(source)];
  if (!chosen.some(({ homes }) => homes)) {
    throw new UsageError({
      en: `${source} keeps no folder of its own. Give its files to \`trajkit inspect\` instead.`,
      zh: `${source} 没有自己的文件夹。请改为把它的文件交给 \`trajkit inspect\`。`,
    });
  }
  const host = thisHost();
  const homes = chosen.flatMap((each) => each.homes?.(host) ?? []).flatMap(pathsFor);
  const found: { session: FoundSession; time: number }[] = [];
  for await (const session of runJob(homes, job, undefined, options)) {
    if (session) found.push({ session, time: lastActive(session) });
  }
  return found
    .filter(({ time }) => time >= (since?.getTime() ?? 0))
    .sort((a, b) => a.time - b.time)
    .map(({ session }) => session);
}
