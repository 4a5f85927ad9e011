import { readdirSync, readFileSync } from "node:fs";
import { dirname, join, relative, sep } from "node:path";
import { expect, test } from "vitest";

const CORE = ["algebra", "syntax", "kernel", "proving"];
const PLAY = [...CORE, "solver", "export", "tasks", "episode", "chat"];

/** What each folder of src may import at run time. Types cross freely: they leave nothing in a bundle. */
const ALLOWED = {
  algebra: [],
  syntax: ["algebra", "kernel"],
  kernel: ["algebra"],
  proving: ["algebra", "syntax", "kernel"],
  solver: CORE,
  export: [...CORE, "solver"],
  tasks: [...CORE, "solver", "chat"],
  episode: ["chat"],
  chat: [],
  harness: PLAY,
  explain: [...PLAY, "harness"],
  logs: [...PLAY, "harness"],
  runs: [...PLAY, "harness", "logs"],
  engine: [...PLAY, "harness", "explain", "logs", "runs"],
  server: ["chat", "episode", "logs", "runs", "engine"],
  cli: [...PLAY, "harness", "explain", "logs", "runs", "engine", "server"],
};

/** Code that the UI thread must never load, directly or through another module. */
const WORKER_ONLY = /^(algebra|kernel|proving|solver|server|cli|engine\/jobs)\b/;

const modules = readdirSync("src", { recursive: true })
  .map((file) => file.replaceAll(sep, "/"))
  .filter((file) => /\.tsx?$/.test(file));

function importsOf(file) {
  const source = readFileSync(join("src", file), "utf8");
  const found = source.matchAll(/^(?:import|export) (?!type\b)(?:[^;"]*? from )?"(\.[^"]+)"|\bimport\("(\.[^"]+)"\)/gm);
  return [...found].flatMap(([, path, lazyPath]) => {
    const target = relative("src", join("src", dirname(file), path ?? lazyPath)).replaceAll(sep, "/");
    return modules.filter((module) => module.replace(/\.tsx?$/, "") === target);
  });
}

const folderOf = (file) => file.split("/")[0];

test("imports run one way", () => {
  const upward = modules
    .filter((file) => file.includes("/") && folderOf(file) !== "ui")
    .flatMap((file) =>
      importsOf(file)
        .filter((target) => ![folderOf(file), ...ALLOWED[folderOf(file)]].includes(folderOf(target)))
        .map((target) => `${file} → ${target}`),
    );
  expect(upward).toEqual([]);
});

test("no folder imports itself by way of another, at any depth", () => {
  const imported = new Map(modules.map((file) => [dirname(file), []]));
  for (const file of modules) imported.get(dirname(file)).push(...importsOf(file).map(dirname));
  const cycles = [...imported.keys()].flatMap((start) => {
    const ways = new Map([[start, start]]);
    for (const [folder, way] of ways) {
      for (const next of imported.get(folder)) {
        if (next === start && folder !== start) return [`${way} → ${start}`];
        if (!ways.has(next)) ways.set(next, `${way} → ${next}`);
      }
    }
    return [];
  });
  expect(cycles).toEqual([]);
});

test("no algebra reaches the UI thread", () => {
  const reached = new Map([["ui/shell/main.tsx", "ui/shell/main.tsx"]]);
  for (const [file, path] of reached) {
    if (WORKER_ONLY.test(file)) continue;
    for (const target of importsOf(file)) if (!reached.has(target)) reached.set(target, `${path} → ${target}`);
  }
  expect([...reached].filter(([file]) => WORKER_ONLY.test(file)).map(([, path]) => path)).toEqual([]);
});
