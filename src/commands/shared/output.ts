import { Drafts } from "../../output/drafts.js";
import { InputGuard } from "../../output/input-guard.js";
import { write } from "./console.js";
import { onSuccess } from "./ending.js";

export interface Output {
  write(text: string): Promise<void> | void;
  /** Marks the output as complete. The file appears only after this call, once the command has succeeded. */
  commit(): void;
}

/** Standard output where there is no path. */
export function openOutput(path: string | undefined, inputs: readonly string[]): Output {
  if (path === undefined || path === "-") return { write, commit() {} };
  const drafts = new Drafts(new InputGuard(inputs));
  const draft = drafts.create(path);
  let whole = false;
  onSuccess(() => (whole ? drafts.commit() : drafts.discard()));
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
