import { setFlagsFromString } from "node:v8";

/**
 * A command lives for seconds, and on Node 20 each thread would spend near a third of them optimising code that is
 * barely hot. Later versions have a cheaper compiler for that, and other names for these flags.
 */
export function tuneV8(): void {
  if (!process.versions.v8.startsWith("11.3.")) return;
  setFlagsFromString(
    "--interrupt-budget=600000 --max-inlined-bytecode-size=60 --max-inlined-bytecode-size-cumulative=120",
  );
}
