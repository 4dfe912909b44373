import { Drafts } from "../../output/drafts.js";
import { InputGuard } from "../../output/input-guard.js";
import { write } from "./console.js";
import { onceAllIsWritten } from "./ending.js";

export interface Output {
  write(text: string): Promise<void> | void;
  /** Says that it is whole. It appears when the command has ended well, and never without this call. */
  commit(): void;
}

/** Standard output where there is no path. */
export function openOutput(path: string | undefined, inputs: readonly string[]): Output {
  if (path === undefined || path === "-") return { write, commit() {} };
  const drafts = new Drafts(new InputGuard(inputs));
  const draft = drafts.create(path);
  let whole = false;
  onceAllIsWritten(() => (whole ? drafts.commit() : drafts.discard()));
  return {
    write: (text) => draft.write(text),
    commit() {
      draft.close();
      whole = true;
    },
  };
}

export async function writeWhole(output: Output, chunks: Iterable<string>): Promise<void> {
  for (const chunk of chunks) await output.write(chunk);
  output.commit();
}
