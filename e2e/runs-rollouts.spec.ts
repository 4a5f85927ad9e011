import { readFileSync } from "node:fs";
import { drop, openRuns, pick, region, view } from "./runs-logs";
import { expect, expectAccessible, test } from "./support/test";

const prompt = (n) => `Write $x^{2} + ${n}$ as a sum of squares.`;
const PROSE = "**Plan.** Not x**4 + 2*x**2, nor $\\href{http://a.example}{b}$ ![c](http://a.example/c.png).";

/** Scripted: three problems, each with two rollouts at each of two steps. Those of the first step are wrong. */
const TRAINING = [10, 20].flatMap((step) =>
  [1, 2, 3, 1, 2, 3].map((n) =>
    JSON.stringify({
      step,
      prompt: prompt(n),
      response: `${PROSE} So $\\boxed{x^2 + ${step === 20 ? n : 9}}$`,
      completion_tokens: step,
    }),
  ),
);

test("a trainer's log, dropped on Check, gives curves, rollouts side by side and typeset prose", async ({ page }) => {
  await openRuns(page);
  await page.getByRole("link", { name: "Check" }).click();
  await drop(page, "train.jsonl", [...TRAINING, JSON.stringify({ step: 20, prompt: prompt(1), error: "503" })]);
  await expect(page.getByRole("link", { name: /^pass@4: 100.0%/ })).toBeVisible();
  await expect(region(page, "Means by outcome").getByRole("row", { name: /Verified/ })).toContainText("20");
  await expectAccessible(page);

  await region(page, "Heat map")
    .getByRole("link", { name: /6 of 12 verified/ })
    .click();
  await expect(region(page, "Episodes").getByRole("status")).toContainText("12");
  await page.goBack();
  await page.getByRole("link", { name: /^Step 20, Verified/ }).click();
  await expect(region(page, "Episodes").getByRole("status")).toContainText("6");
  const answer = page.getByRole("listitem").filter({ hasText: "found in \\boxed" }).first();
  await expect(answer.locator("strong")).toHaveText("Plan.");
  await expect(answer.locator("p em, p a, p img")).toHaveCount(0);
  await answer.getByRole("button", { name: "Raw text" }).click();
  await expect(page.getByText(PROSE).first()).toBeVisible();

  await page.getByRole("link", { name: "All rollouts of this problem" }).click();
  await region(page, "Failed").getByRole("button", { name: "Rollout 2, step 10: Wrong expansion" }).click();
  await expect(region(page, "Failed")).toContainText("2 of 2");
  await expect(region(page, "Passed")).toBeVisible();
});

test("answers that are not found take the place of a rate until their place is picked", async ({ page }) => {
  const log = (end) => [JSON.stringify({ prompt: prompt(1), response: `It comes to x^2 + 1, ${end}` })];
  await openRuns(page);
  await pick(page, "results.jsonl", log("I think."));
  await expect(page.getByText("No answer was found in 1 of 1 graded episode")).toBeVisible();
  await expect(page.getByText("0.0%")).toHaveCount(0);
  await page.getByRole("button", { name: "Answer", exact: true }).click();
  await page.getByLabel("Take it from").selectOption("last-formula");
  await page.getByRole("button", { name: "Grade again" }).click();
  await expect(region(page, "Verified")).toContainText("100.0%");

  await drop(page, "results.jsonl", log("surely."));
  await expect(page.getByRole("heading", { name: "results (2)" })).toBeVisible();
  await view(page, "Compare").click();
  await expect(page.getByRole("link", { name: "results", exact: true })).toBeVisible();

  // Their readers load on demand, under the page's content policy.
  for (const name of ["messages.parquet", "inspect-failed.eval"]) {
    await page.getByRole("link", { name: "All runs" }).click();
    await pick(page, name, readFileSync(`tests/fixtures/logs/${name}`));
    await expect(region(page, "Verified")).toContainText("1 of 4");
  }
});
