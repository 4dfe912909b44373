// Which files of a batch go with each input.
import { getOrCreate } from "../../../base/collections.js";
import type { InputFile } from "../../../input/file.js";
import type { Found } from "../../../input/paths.js";
import { hasReason } from "../../../input/skips.js";
import { filesOf, logsOf } from "../../../inspect/members.js";
import type { Plan } from "../../../inspect/plan.js";

/** A file that is not read, and the inputs that it goes with. */
interface Attachment {
  readonly file: InputFile;
  readonly inputs: readonly string[];
}

export interface Delivery {
  /** By input: its own file, then those of its subagents, its side files and the other logs of its trial. */
  readonly files: ReadonlyMap<string, readonly InputFile[]>;
  readonly attachments: readonly Attachment[];
}

/** The places that a path shares with others, the nearest first: `a/b.c.txt` gives `a/b`, `a/`, `a` and the empty one. */
function* placesOf(path: string): Generator<string, void> {
  const steps = path.split("/");
  for (let step = steps.pop(); step !== undefined; step = steps.pop()) {
    const folder = steps.map((name) => `${name}/`).join("");
    yield folder + step.replace(/(?<=.)\..*/s, "");
    yield folder;
  }
}

/**
 * A file goes with the one input that it is named after or shares a folder with. Where there are several, only what
 * their agent or harness needs goes with them.
 */
function attachmentsOf(others: readonly InputFile[], inputs: readonly string[], { skips }: Plan): Attachment[] {
  const byPlace = new Map<string, string[]>();
  for (const input of inputs) for (const place of placesOf(input)) getOrCreate(byPlace, place, () => []).push(input);
  const skipOf = new Map(skips.map((skip) => [skip.input, skip]));
  return others.flatMap((file) => {
    const skip = skipOf.get(file.display);
    const near = [...placesOf(file.display)].map((place) => byPlace.get(place)).find(Boolean) ?? [];
    if (skip && (skip.copyOf !== undefined || hasReason(skip, "output"))) return [];
    return near.length === 1 || (skip && hasReason(skip, "companion")) ? { file, inputs: near } : [];
  });
}

/** `inputs` are all that have a result. */
export function deliveryOf(found: readonly Found[], plan: Plan, inputs: readonly string[]): Delivery {
  const all = new Map(
    found.flatMap((each) => (each.kind !== "skipped" && each.file ? [[each.file.display, each.file]] : [])),
  );
  const families = new Map<string, InputFile[]>();
  for (const task of plan.tasks) {
    for (const logs of "unit" in task ? task.unit.map(logsOf) : [])
      for (const log of logs)
        families.set(log.file.display, [log, ...logs.filter((each) => each !== log)].flatMap(filesOf));
  }
  const files = new Map(inputs.map((input) => [input, families.get(input) ?? [all.get(input) ?? []].flat()]));
  for (const family of files.values()) for (const { display } of family) all.delete(display);
  return { files, attachments: attachmentsOf([...all.values()], inputs, plan) };
}
