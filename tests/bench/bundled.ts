import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { build } from "vite";

/**
 * These modules of `src`, bundled as the product is. tsx, which runs the benchmarks, gives every closure a name each
 * time that it is made, and that slows the code that it loads.
 */
export async function bundled(...modules: string[]) {
  const outDir = mkdtempSync(join(tmpdir(), "squarely-bench-"));
  const input = Object.fromEntries(modules.map((path, k) => [k, join(import.meta.dirname, `../../src/${path}.ts`)]));
  await build({
    configFile: false,
    logLevel: "error",
    publicDir: false,
    ssr: { noExternal: true },
    build: {
      ssr: true,
      target: "node20",
      outDir,
      rolldownOptions: { input, output: { entryFileNames: "[name].mjs", chunkFileNames: "[name]-[hash].mjs" } },
    },
  });
  const loaded = await Promise.all(modules.map((_, k) => import(pathToFileURL(join(outDir, `${k}.mjs`)).href)));
  rmSync(outDir, { recursive: true });
  return loaded;
}
