import { defineConfig } from "vitest/config";

export default defineConfig({
  test: {
    include: ["src/**/*.test.ts", "web/**/*.test.ts", "test/*.test.ts", "test/verdict/*.test.ts"],
    // Test files share no state, and loading the source table once saves most of the run.
    isolate: false,
    // By default one core stays idle, which on two cores is half the machine.
    maxWorkers: "100%",
    testTimeout: 120_000,
    // A record type that a reader maps and no test holds shows as lines that never ran. A negative bound is a count.
    coverage: {
      include: ["src/sources/**/*.ts"],
      reporter: [["text", { skipFull: true }]],
      thresholds: { lines: -10, functions: -2 },
    },
  },
});
