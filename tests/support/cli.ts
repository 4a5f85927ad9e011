import { spawnSync } from "node:child_process";

export const SQUARELY = "dist/node/squarely.js";

/** Runs the built command line to its end. */
export function squarely(parameters, input = "") {
  const { status, stdout, stderr } = spawnSync(process.execPath, [SQUARELY, ...parameters], {
    input,
    encoding: "utf8",
    maxBuffer: 2 ** 28,
  });
  return { status, stdout, stderr };
}

export function jsonLines(text) {
  return text.split("\n").flatMap((line) => (line === "" ? [] : [JSON.parse(line)]));
}

/** The answers of `squarely COMMAND --batch -` to the rows. */
export function batch(command, rows) {
  return jsonLines(squarely([command, "--batch", "-"], rows.map((row) => `${JSON.stringify(row)}\n`).join("")).stdout);
}
