import { UsageError } from "../base/errors.js";
import type { Skip } from "../input/skips.js";
import { fileIn } from "../inspect/pick-sessions.js";

/** The sessions that `--session` asked for, and that have not come yet. */
export class MissingSessions {
  readonly #names: Set<string>;

  constructor(names: readonly string[] = []) {
    this.#names = new Set(names);
  }

  found(names: readonly string[] = []): void {
    for (const name of names) this.#names.delete(name);
  }

  /** A file that was asked for may be skipped, as a copy is. */
  skipped(skips: readonly Skip[]): void {
    if (this.#names.size === 0) return;
    const inputs = new Set(skips.map(({ input }) => input));
    this.found([...this.#names].filter((name) => inputs.has(name) || inputs.has(fileIn(name))));
  }

  refuseAny(): void {
    const names = [...this.#names];
    if (names.length > 0)
      throw new UsageError({
        en: `No input has the session ${names.join(" or ")}. \`trajkit inspect --json\` lists the ids.`,
        zh: `输入中没有会话 ${names.join("、")}。\`trajkit inspect --json\` 可以列出各会话的 ID。`,
      });
  }
}
