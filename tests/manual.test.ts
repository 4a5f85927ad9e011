import { spawnSync } from "node:child_process";
import { existsSync, mkdtempSync, readdirSync, readFileSync, rmSync, symlinkSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join, resolve } from "node:path";
import { afterAll, expect, test } from "vitest";
import { SQUARELY, squarely } from "./support/cli";

const GUIDES = ["checking", "finding", "runs", "live", "training"].map((name) => `docs/${name}.md`);
const PAGES = [
  ...new Set([
    "README.md",
    ...GUIDES,
    ...readdirSync("docs").flatMap((name) => (name.endsWith(".md") ? [`docs/${name}`] : [])),
    "CONTRIBUTING.md",
    "CHANGELOG.md",
  ]),
];

const textOf = (page) => readFileSync(page, "utf8");

function anchorsOf(page) {
  return [...textOf(page).matchAll(/^#+ (.*)/gm)].map(([, heading]) =>
    heading
      .toLowerCase()
      .replace(/[^\w -]/g, "")
      .replaceAll(" ", "-"),
  );
}

test.each(PAGES)("the links of %s lead somewhere", (page) => {
  const broken = [...textOf(page).matchAll(/\]\((?!https?:)([\w./-]*)(?:#([\w-]+))?\)/g)].filter(([, path, anchor]) => {
    const target = path === "" ? page : join(dirname(page), path);
    return !existsSync(target) || (anchor !== undefined && !anchorsOf(target).includes(anchor));
  });
  expect(broken.map(([link]) => link)).toEqual([]);
});

/** An `sh` block has commands. A `console` block also has what they print, where … stands for anything. */
function examplesIn(page) {
  return [...textOf(page).matchAll(/^```(sh|console)\n(.*?)^```/gms)].flatMap(([, kind, block]) => {
    const joined = block.replace(/\\\n\s*/g, "");
    const examples = joined.split(kind === "sh" ? "\n" : /^\$ /m).map((each) => each.trim().split("\n"));
    return examples
      .filter(([command]) => /(^|\| |do )squarely /.test(command))
      .map(([command, ...printed]) => ({ page, command, printed: printed.join("\n") }));
  });
}

const examples = PAGES.flatMap(examplesIn);
const needsModel = ({ command }) => command.includes("--base-url");

// One folder for all, so that an example which trips over another's files fails.
const folder = mkdtempSync(join(tmpdir(), "squarely-"));
symlinkSync(resolve("public"), join(folder, "public"));
afterAll(() => rmSync(folder, { recursive: true }));

test.each(examples.filter((each) => !needsModel(each)))("$page: $command", ({ command, printed }) => {
  const script = `squarely() { "${process.execPath}" "${resolve(SQUARELY)}" "$@"; }; set -e; { ${command}; } 2>&1`;
  const { status, stdout } = spawnSync("bash", ["-c", script], { cwd: folder, encoding: "utf8" });
  expect(status, stdout).toBe(/^(False|Rejected)/.test(printed) ? 1 : 0);
  const pieces = printed.split(/\n?…\n?/).map((piece) => piece.replace(/[^\w\s]/g, (sign) => `[\\${sign}]`));
  if (printed !== "") expect(stdout.trim()).toMatch(new RegExp(`^${pieces.join(".*")}$`, "s"));
});

test.each(examples.filter(needsModel))("$page: the options of $command exist", ({ command }) => {
  const { stdout } = squarely([/^squarely (\w+)/.exec(command)?.[1] ?? "serve", "--help"]);
  expect(command.match(/--[\w-]+/g).filter((option) => !stdout.includes(`${option} `))).toEqual([]);
});
