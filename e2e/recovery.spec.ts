import { manyEpisodes, openRuns, pick, region } from "./runs-logs";
import { editor, heading, paste, verdict } from "./support/check";
import { startServer } from "./support/server";
import { expect, test } from "./support/test";

/** The worker that is sent `job` for the nth time dies before it answers. */
function killWorkerAt(page, job, nth) {
  return page.addInitScript(
    ([name, left]) => {
      const send = Worker.prototype.postMessage;
      Worker.prototype.postMessage = function (message, ...rest) {
        send.call(this, message, ...rest);
        if (message.path?.[0] !== name || --left !== 0) return;
        window.hasKilled = true;
        this.terminate();
        this.dispatchEvent(new ErrorEvent("error", { message: "out of memory" }));
      };
    },
    [job, nth],
  );
}

test("a worker that dies in an import costs no episode", async ({ page }) => {
  await killWorkerAt(page, "readLogChunk", 2);
  await openRuns(page);
  await pick(page, "log.jsonl", manyEpisodes(100));
  await expect(region(page, "Verified")).toContainText("50 of 100");
  expect(await page.evaluate(() => window.hasKilled)).toBe(true);
});

test("with the server gone, Check still replaces a dead worker", async ({ page }) => {
  const server = await startServer();
  await killWorkerAt(page, "explain", 2);
  await page.goto(server.url);
  await expect(heading(page)).toHaveText("Verified");
  await editor(page, "certificate").waitFor();
  await page.waitForLoadState("networkidle");
  await server.stop("SIGKILL");

  await paste(page, "certificate", "x^4");
  await expect(verdict(page)).toContainText("out of memory");
  await paste(page, "polynomial", "x^4");
  await expect(heading(page)).toHaveText("Verified");
});
