import { defineConfig } from "vitest/config";

export default defineConfig({
  test: { include: ["tests/exports/*.test.ts"], testTimeout: 300_000, maxConcurrency: 2 },
});
