import { defineConfig } from "vitest/config";

export default defineConfig({
  test: {
    include: ["test/interop/*.test.ts"],
    // Peers are heavy, and a first run installs them.
    fileParallelism: false,
    testTimeout: 900_000,
  },
});
