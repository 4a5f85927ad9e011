import react from "@vitejs/plugin-react";
import { defineConfig, type Plugin, runnerImport } from "vite";

// A config is loaded without Vite's module resolution, which the sources rely on, so they come through its runner.
type ContentPolicy = typeof import("./src/server/content-policy");
type Development = typeof import("./src/server/development");

/** A static host sends no policy, so the built page carries its own. */
async function contentPolicy(): Promise<Plugin> {
  const { CONTENT_POLICY } = (await runnerImport<ContentPolicy>("./src/server/content-policy.ts")).module;
  const meta = `<meta http-equiv="Content-Security-Policy" content="${CONTENT_POLICY}" />`;
  return {
    name: "squarely-content-policy",
    transformIndexHtml: (html) => html.replace(/<meta charset[^>]*>/, (charset) => `${charset}\n    ${meta}`),
  };
}

async function proxy(): Promise<Plugin> {
  return (await runnerImport<Development>("./src/server/development.ts")).module.developmentProxy(process.env);
}

export default defineConfig(({ command }) => ({
  // Relative URLs let the build work under any path of a static host.
  base: "./",
  plugins: [react(), command === "build" ? contentPolicy() : proxy()],
  worker: { format: "es" },
  // Monaco is one large chunk, loaded after the first paint.
  build: { outDir: "dist/app", chunkSizeWarningLimit: 4000 },
}));
