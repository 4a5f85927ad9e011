// A small model finds no certificates. These tests hold that it is heard, graded and stopped, whatever it says.
import { startServer } from "../support/server";
import { test as base, expect } from "../support/test";
import { MODEL, startModelServer } from "./model-server";

const test = base.extend({
  server: [
    // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this pattern.
    async ({}, use) => {
      const model = await startModelServer();
      const server = await startServer(["--base-url", model.baseUrl, "--model", MODEL]);
      await use(server);
      await server.stop();
      model.stop();
    },
    { scope: "worker" },
  ],
});

// Ollama answers the connection test's offer of tools with 400 when the model has none, and the browser logs that.
test.use({ expectedErrors: /status of 400/ });

const button = (page, name) => page.getByRole("button", { name, exact: true });
const status = (page) => page.getByRole("region", { name: MODEL }).getByRole("status").first();

test.beforeEach(async ({ page, server }) => {
  await page.goto(server.url);
  await page.getByRole("link", { name: "Live", exact: true }).click();
  await page.getByRole("textbox", { name: "Polynomial" }).fill("x^2 + 2x + 1");
  await page.getByRole("radio", { name: "Model" }).check();
  await page.getByRole("radio", { name: "None" }).check();
  await page.getByText("Sampling", { exact: true }).click();
  await page.getByLabel("Tokens a reply").fill("48");
  await page.getByLabel("Temperature").fill("0");
});

/** Only a fault outside the model leaves an episode ungraded. */
async function expectGraded(page) {
  await expect(status(page)).toHaveText(/^(?!In play)./);
  console.log(`${await status(page).textContent()}: ${await page.locator("[data-kind=turn]").last().innerText()}`);
  expect(await status(page).textContent()).not.toBe("Ungraded");
}

test("the connection test says whether tools reach the model", async ({ page }) => {
  await button(page, "Test connection").click();
  const report = page.getByRole("status").filter({ hasText: /./ });
  await expect(report).toBeVisible();
  console.log(await report.innerText());
  expect(await report.textContent()).toMatch(
    /^The model answers(, and the tools reach it|, but never sees|, but not when)/,
  );
});

test("an episode in the text protocol streams, is graded, and is there after a reload", async ({ page }) => {
  await page.getByRole("radio", { name: "In the text" }).check();
  // The model can repeat the prompt's example call until the budget ends, and each turn reads the whole prompt again.
  await page.getByText(/^Budgets/).click();
  await page.getByLabel("Calls", { exact: true }).fill("2");
  await button(page, "Start").click();
  await expect(page.getByText("Writing…")).toBeVisible();
  await expectGraded(page);
  const outcome = await status(page).textContent();
  await page.getByRole("link", { name: "Runs", exact: true }).click();
  await expect(page.getByRole("link", { name: /^Live, / }).first()).toBeVisible();
  await page.goBack();
  await page.reload();
  await expect(status(page)).toHaveText(outcome);
});

test("a direct task is graded from a reply that comes whole", async ({ page }) => {
  await page.getByRole("radio", { name: "Draw one" }).check();
  await page.getByLabel("Task").selectOption("expansion");
  await page.getByLabel("Replies").selectOption("whole");
  await button(page, "Start").click();
  await expectGraded(page);
});

test("a stopped reply frees the model for the next episode", async ({ page }) => {
  await page.getByRole("radio", { name: "Off" }).check();
  await page.getByLabel("Tokens a reply").fill("64");
  await button(page, "Start").click();
  await expect(page.getByText("Writing…")).toBeVisible();
  await button(page, "Stop").click();
  await expect(status(page)).toHaveText("Ungraded");
  await button(page, "Play again").click();
  await expect(status(page)).toHaveText("In play");
  await expectGraded(page);
});
