import { spawnSync } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { SQUARELY } from "../support/cli";

// A limit on file size cuts a write short just as a full disk does.
test
  .runIf(process.platform === "linux")
  .each([
    "verify x**2 x**2 > /dev/full",
    "report tests/fixtures/released/run-0.1.0.jsonl > $OUT",
    "generate --task expansion --count 5 > $OUT",
  ])("with no room, %s gives one line and exit 2", (command) => {
  const folder = mkdtempSync(join(tmpdir(), "squarely-"));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  const { status, stderr } = spawnSync(
    "sh",
    ["-fc", `ulimit -f 1; exec "$0" ${SQUARELY} ${command}`, process.execPath],
    {
      encoding: "utf8",
      env: { OUT: join(folder, "out") },
    },
  );
  expect({ status, stderr }).toEqual({ status: 2, stderr: expect.stringMatching(/^squarely: the output .*\n$/) });
});
