// A small model finds no certificates. These tests hold that it is heard and graded, and never blamed for its server.
import { execFile } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";
import { jsonLines, SQUARELY } from "../../tests/support/cli";
import { startServer } from "../support/server";
import { test as base, expect } from "../support/test";
import { MODEL, SERVERS } from "./servers";

const button = (page, name) => page.getByRole("button", { name, exact: true });
const status = (page) => page.getByRole("region", { name: MODEL }).getByRole("status").first();
const eventsOf = (episodes, kind) => episodes.flatMap(({ events }) => events.filter((event) => event.kind === kind));

/** Plays x² + 2x + 1 through `squarely eval`. */
async function evaluate({ baseUrl }, options) {
  const out = base.info().outputPath("run.jsonl");
  const command = `eval --problems - --base-url ${baseUrl} --model ${MODEL} --temperature 0 ${options}`.split(" ");
  const printed = await new Promise((resolve) => {
    const child = execFile(process.execPath, [SQUARELY, ...command, "--out", out], (_, ...texts) =>
      resolve(texts.join("")),
    );
    child.stdin.end('{"polynomial": "x**2 + 2*x + 1"}');
  });
  const episodes = existsSync(out) ? jsonLines(readFileSync(out, "utf8")).slice(1) : [];
  console.log(printed, JSON.stringify(episodes[0]?.events.slice(1)));
  return { printed, episodes, stops: eventsOf(episodes, "stop").map(({ reason }) => reason) };
}

const test = base.extend({
  // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this pattern.
  toStop: async ({}, use) => {
    const started = [];
    await use((server) => started[started.push(server) - 1]);
    for (const { stop } of started) await stop();
  },
});

test.use({ expectedErrors: /Failed to load resource/ });

for (const [name, start] of Object.entries(SERVERS)) {
  test.describe(name, () => {
    for (const tools of ["native", "text"]) {
      test(`a ${tools} call is made, run and sent back`, async ({ toStop }) => {
        const options = `--tools ${tools} --max-tokens 64 --calls 1 --episode-seconds off`;
        const { episodes, stops } = await evaluate(toStop(await start()), options);
        expect(JSON.parse(eventsOf(episodes, "observation")[0].text).status).toBe("success");
        expect(eventsOf(episodes, "turn")).toHaveLength(2);
        expect(stops).toEqual([expect.not.stringMatching(/fault/)]);
      });
    }

    test("a queue is on no episode's clock", async ({ toStop }) => {
      const began = Date.now();
      const options = "--tools none --samples 8 --max-tokens 16 --episode-seconds 30";
      const { episodes, stops } = await evaluate(toStop(await start()), options);
      expect(stops).toEqual(Array(8).fill("cut-off"));
      // One reply is written at a time, so the clocks add up to less than the run took.
      expect(eventsOf(episodes, "stop").reduce((sum, { at }) => sum + at, 0)).toBeLessThan(Date.now() - began);
    });

    test("a prompt that overflows the context is not graded, and the message says what to change", async ({
      toStop,
    }) => {
      const options = "--tools text --max-tokens 8 --episode-seconds off";
      const { printed, stops } = await evaluate(toStop(await start({ context: 256 })), options);
      expect(stops.filter((reason) => reason !== "fault")).toEqual([]);
      expect(printed).toMatch(/serve a longer context/i);
    });

    test("in Live, it passes the connection test, and is killed in mid-reply", async ({ page, toStop }) => {
      const model = toStop(await start());
      const server = toStop(await startServer(["--base-url", model.baseUrl, "--model", MODEL]));
      await page.goto(server.url);
      await page.goto(`${server.origin}/#/live?f=x%5E2%2B1&player=model`);
      await button(page, "Test connection").click();
      const report = page.getByRole("status").filter({ hasText: /./ });
      await report.waitFor();
      expect(await report.textContent()).toContain("the tools reach it");
      await page.getByRole("radio", { name: "Off" }).check();
      await button(page, "Start").click();
      await expect(page.getByText("Writing…")).toBeVisible();
      model.stop();
      await expect(status(page)).toHaveText("Ungraded");
      await expect(page.getByRole("link", { name: "Go on from step 1" })).toBeVisible();
    });
  });
}
