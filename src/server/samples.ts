import { createReadStream } from "node:fs";
import { posix } from "node:path";
import { withId } from "../base/one-of.js";
import type { Catalogue } from "./api.js";
import type { JobInput } from "./job.js";
import { receiveFile } from "./upload.js";

/** One for each verdict that a user will meet. */
export const SAMPLES: readonly (Catalogue["samples"][number] & { readonly file: string })[] = [
  {
    id: "ok",
    verdict: "ok",
    title: { en: "A run that is read whole", zh: "完整读取的轨迹" },
    file: "mini-swe-agent/fix-slug.traj.json",
  },
  {
    id: "partial",
    verdict: "partial",
    title: { en: "A run that is read in part", zh: "只能部分读取的轨迹" },
    file: "dsh/partial-compaction-recovery.jsonl",
  },
  {
    id: "rejected",
    verdict: "rejected",
    title: { en: "A file that is refused", zh: "被拒绝的文件" },
    file: "refused/stranger.json",
  },
];

/** A sample counts as uploaded. */
export function receiveSample(id: string, folder: string): Promise<JobInput> {
  const sample = withId("sample", id, SAMPLES);
  const bytes = createReadStream(new URL(`../samples/${sample.file}`, import.meta.url));
  return receiveFile(bytes, posix.basename(sample.file), folder);
}
