import { Drafts } from "../batch/files/drafts.js";
import { InputGuard } from "../batch/files/input-guard.js";
import { write } from "./console.js";

export interface Output {
  write(text: string): Promise<void> | void;
  /** Makes what was written appear. Without this call, nothing does. */
  commit(): void;
}

/** Standard output where there is no path. */
export function openOutput(path: string | undefined, inputs: readonly string[]): Output {
  if (path === undefined || path === "-") return { write, commit() {} };
  const drafts = new Drafts(new InputGuard(inputs));
  const draft = drafts.create(path);
  return { write: (text) => draft.write(text), commit: () => drafts.commit() };
}
