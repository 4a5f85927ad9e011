import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { createInterface } from "node:readline";
import { afterAll, beforeAll, expect, test } from "vitest";

const folder = mkdtempSync(join(tmpdir(), "squarely-package-"));
const squarely = join(folder, "node_modules", ".bin", "squarely");
const run = (command, parameters, cwd = folder) =>
  execFileSync(command, parameters, { cwd, encoding: "utf8", stdio: "pipe" });

beforeAll(() => {
  run("npm", ["pack", "--ignore-scripts", "--pack-destination", folder], ".");
  const [tarball] = readdirSync(folder);
  writeFileSync(join(folder, "package.json"), '{ "type": "module" }');
  run("npm", ["install", "--offline", "--no-audit", `./${tarball}`]);
}, 120_000);

afterAll(() => rmSync(folder, { recursive: true }));

test("the installed command verifies and solves", () => {
  expect(run(squarely, ["verify", "x^2 + 2x + 1", "(x + 1)^2"])).toContain("Verified");
  expect(JSON.parse(run(squarely, ["solve", "x^2 + 2x + 1", "--json"]))).toMatchObject({ certificate: "(x + 1)**2" });
});

test("the installed command serves the app", async () => {
  const server = spawn(squarely, ["--port", "0", "--no-open"], { cwd: folder });
  try {
    const [url] = await once(createInterface({ input: server.stdout }), "line");
    const [, script] = /<script[^>]* src="([^"]+)"/.exec(await (await fetch(url)).text());
    expect((await fetch(new URL(script, url))).headers.get("content-type")).toContain("javascript");
  } finally {
    server.kill();
  }
});

const PROGRAM = `
import { generateItem, grade, runTool, solve, verify } from "squarely";

const verdict: string = verify({ polynomial: "x^2", certificate: "2x^2" }).verdict;
const factored = runTool("factorize_polynomial", { expression: "x**2 - 1" });
const reply = solve({ polynomial: "a^3 - a^2 b - a b^2 + b^3", given: "a, b >= 0" });
const item = generateItem("gcd", 1, 0);
const marks = grade(item, "<<<" + item.reference + ">>>");
export const results = [
  verdict,
  "factorized" in factored && factored.factorized,
  "answer" in reply && reply.answer.status,
  marks.kind !== "bad-problem" && marks.accepted,
];

// @ts-expect-error: the declarations are real, not any.
export const wrong = () => verify({ polynomial: 1 });
`;

test("the library type-checks and runs", () => {
  writeFileSync(join(folder, "program.ts"), PROGRAM);
  run(resolve("node_modules/.bin/tsc"), ["--strict", "--module", "nodenext", "--target", "es2022", "program.ts"]);
  const printed = run(process.execPath, [
    "-e",
    'import("./program.js").then(({ results }) => console.log(JSON.stringify(results)))',
  ]);
  expect(JSON.parse(printed)).toEqual(["identity", "(x - 1)*(x + 1)", "proved", true]);
});
