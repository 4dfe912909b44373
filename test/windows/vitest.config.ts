import { defineConfig } from "vitest/config";

export default defineConfig({
  test: {
    include: ["test/windows/*.test.ts"],
    globalSetup: "test/windows/prefix.ts",
    // It runs beside other suites, and one Wine keeps a core busy.
    fileParallelism: false,
    isolate: false,
    testTimeout: 180_000,
  },
});
