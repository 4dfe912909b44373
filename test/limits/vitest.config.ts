import { defineConfig } from "vitest/config";

export default defineConfig({
  test: {
    include: ["test/limits/*.test.ts"],
    maxWorkers: 2,
    testTimeout: 300_000,
  },
});
