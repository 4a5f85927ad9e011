import react from "@vitejs/plugin-react";
import { defineConfig } from "vite";

export default defineConfig({
  // Relative URLs let the build work under any path of a static host.
  base: "./",
  plugins: [react()],
  worker: { format: "es" },
  // Monaco is one large chunk, loaded after the first paint.
  build: { outDir: "dist/app", chunkSizeWarningLimit: 4000 },
});
