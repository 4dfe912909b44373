// Which sessions --session names: by their id, by their file, or as FILE#N by their place in it.
import { grouped } from "../base/words.js";
import { reasonOf, type Skip } from "../input/skips.js";
import { logsOf } from "./members.js";
import type { Task } from "./plan.js";
import type { FileReading } from "./read-file.js";

/** A reading, and the names by which it was asked for. */
export type Picked = FileReading & { readonly pickedAs?: readonly string[] };

export const nameByPlace = (input: string, place: number): string => `${input}#${place}`;

/** The sessions of one file that are among `names`. One that has no id also goes by its place alone. */
export function* pickSessions(
  readings: Iterable<FileReading>,
  names: ReadonlySet<string>,
  input: string,
): Generator<Picked | Skip, void> {
  let [all, others] = [0, 0];
  for (const reading of readings) {
    const { place = 1 } = reading;
    all++;
    const own = [reading.inspection.session ?? String(place), input, nameByPlace(input, place)];
    const pickedAs = own.filter((name) => names.has(name));
    if (pickedAs.length > 0) yield { ...reading, pickedAs };
    else others++;
  }
  if (others === all) yield { input, reason: reasonOf("noSession") };
  else if (others > 0) yield { input, reason: reasonOf("otherSessions", grouped(others)) };
}

/** The file that a name would stand for. */
export const fileIn = (name: string): string => name.replace(/#\d+$/, "");

/** Where each name is that of a file, the other files need not be read. */
export function tasksNamedBy(
  names: readonly string[],
  tasks: readonly Task[],
  skips: readonly Skip[],
): readonly Task[] {
  const inputsOf = (task: Task): string[] =>
    "unit" in task ? task.unit.flatMap(logsOf).map(({ file }) => file.display) : [task.refused.input];
  const known = new Set([...tasks.flatMap(inputsOf), ...skips.map(({ input }) => input)]);
  const files = new Set(names.map((name) => (known.has(name) ? name : fileIn(name))));
  return [...files].every((file) => known.has(file))
    ? tasks.filter((task) => inputsOf(task).some((input) => files.has(input)))
    : tasks;
}
