import { defineConfig } from "vite";

// The command line, its worker and the library, bundled with their dependencies so that an installed copy needs none.
export default defineConfig({
  publicDir: false,
  ssr: { noExternal: true },
  build: {
    ssr: true,
    target: "node20",
    outDir: "dist/node",
    rolldownOptions: {
      input: { squarely: "src/cli/commands/main.ts", worker: "workers/node.ts", library: "src/library.ts" },
      output: {
        chunkFileNames: "[name]-[hash].js",
        banner: ({ name }) => (name === "squarely" ? "#!/usr/bin/env node" : ""),
      },
    },
  },
});
