import react from "@vitejs/plugin-react";
import { defineConfig, type Plugin } from "vite";
import { CONTENT_POLICY } from "./src/server/content-policy";

/** A static host sends no policy, so the built page carries its own. */
const contentPolicy: Plugin = {
  name: "squarely-content-policy",
  apply: "build",
  transformIndexHtml: (html) =>
    html.replace(
      /<meta charset[^>]*>/,
      (charset) => `${charset}\n    <meta http-equiv="Content-Security-Policy" content="${CONTENT_POLICY}" />`,
    ),
};

export default defineConfig({
  // Relative URLs let the build work under any path of a static host.
  base: "./",
  plugins: [react(), contentPolicy],
  worker: { format: "es" },
  // Monaco is one large chunk, loaded after the first paint.
  build: { outDir: "dist/app", chunkSizeWarningLimit: 4000 },
});
