import { defineConfig } from "vitest/config";

export default defineConfig({
  test: {
    include: ["tests/**/*.test.ts"],
    // These need Lean and SymPy: `npm run test:exports`.
    exclude: ["tests/exports/**"],
    setupFiles: ["tests/support/seed.ts"],
    maxWorkers: "100%",
    testTimeout: 60_000,
  },
});
