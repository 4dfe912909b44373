import type { Job } from "../../engine/job.js";
import type { Inspection } from "../../inspect/reading.js";

export function withCopies<Output extends { readonly input: string }>(
  output: Output,
  copiesOf: (input: string) => readonly string[] | undefined,
): Output {
  const copies = copiesOf(output.input);
  return copies ? { ...output, copies } : output;
}

export const job: Job<undefined, Inspection> = {
  name: "inspect",
  onlyInspected: true,
  withCopies,
  prepare: () => (reading) => reading.inspection,
};
