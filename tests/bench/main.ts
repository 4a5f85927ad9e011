// `npm run bench` runs every *.bench.ts beside this file but the longest; `npm run bench -- solver runs` runs some.
import { readdirSync } from "node:fs";
import { cpus } from "node:os";

const all = readdirSync(import.meta.dirname).flatMap((file) => /^(.+)\.bench\.ts$/.exec(file)?.[1] ?? []);
const chosen = process.argv.length > 2 ? process.argv.slice(2) : all.filter((name) => name !== "runs-disk");
const unknown = chosen.filter((name) => !all.includes(name));
if (unknown.length > 0) {
  console.error(`No benchmark is called ${unknown.join(", ")}. There are: ${all.join(", ")}.`);
  process.exit(2);
}

console.log(`${cpus().length} × ${cpus()[0].model}, Node ${process.versions.node}`);
for (const name of chosen) {
  console.log(`\n${name}`);
  const benchmark = await import(`./${name}.bench.ts`);
  await benchmark.default();
}
