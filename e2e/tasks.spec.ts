import { readFileSync } from "node:fs";
import { TASK_INFO } from "../src/tasks/catalog";
import { squarely } from "../tests/support/cli";
import { expect, expectAccessible, test } from "./support/test";

const verdict = (page) => page.getByRole("region", { name: "Checks and reward" }).locator("header").getByRole("status");
const reward = (page, profile) =>
  page
    .getByRole("region", { name: `${profile} reward` })
    .locator("p")
    .first();
const check = (page, label) => page.getByRole("listitem").filter({ hasText: label });

function generated(task, index) {
  const lines = squarely(["generate", "--task", task, "--seed", "2025", "--count", `${index + 1}`]).stdout.split("\n");
  return JSON.parse(lines[index]);
}

test("an answer is checked as it is typed, in both profiles, and survives a reload", async ({ page }) => {
  const { problem, reference } = generated("expansion", 0);
  await page.goto("/#/tasks");
  await page.getByRole("link", { name: "Expansion" }).click();
  await expect(page.getByRole("heading", { name: "Expansion" })).toBeVisible();
  await expect(verdict(page)).toHaveText("No answer yet");
  const answer = page.getByRole("textbox", { name: "Answer" });

  await answer.fill("2x");
  await expect(check(page, "Fits the answer format")).toContainText("needs *");
  await expect(reward(page, "paper")).toHaveText("0");
  await page.getByRole("button", { name: "Make it strict" }).click();
  await expect(answer).toHaveValue("2*x");

  await answer.fill("x");
  await expect(reward(page, "paper")).toHaveText("0.55");
  await expect(reward(page, "gated")).toHaveText("0.1");

  await answer.fill(problem.expression);
  await expect(reward(page, "gated")).toHaveText("0.1");
  await expect(verdict(page)).toHaveText("Rejected");
  await expect(check(page, "Equals the polynomial").getByRole("img", { name: "passed" })).toBeVisible();
  await expect(check(page, "Distinct nonzero monomials").getByRole("img", { name: "failed" })).toBeVisible();
  await expectAccessible(page);

  await answer.fill(reference);
  await expect(verdict(page)).toHaveText("Accepted");
  await page.waitForURL((url) => new URLSearchParams(url.hash.split("?")[1]).get("answer") === reference);
  await page.reload();
  await expect(answer).toHaveValue(reference);
  await expect(reward(page, "paper")).toHaveText("1");

  await page.getByRole("button", { name: "Draw another" }).click();
  await expect(page.getByRole("spinbutton", { name: "Number" })).toHaveValue("1");
  await expect(answer).toHaveValue("");
  await expect(verdict(page)).toHaveText("No answer yet");
  await page.goBack();
  await expect(verdict(page)).toHaveText("Accepted");

  await answer.fill("x + 7");
  await page.getByRole("link", { name: "Runs", exact: true }).click();
  await page.getByRole("link", { name: "Tasks", exact: true }).click();
  await expect(page.getByRole("heading", { name: "Expansion" })).toBeVisible();
  await expect(answer).toHaveValue("x + 7");
});

test("every task's reference can be revealed, typesets, and is accepted", async ({ page }) => {
  await page.goto("/#/tasks");
  const links = page.getByRole("navigation", { name: "The nine tasks" }).getByRole("link");
  await expect(links).toHaveCount(9);
  for (const { title } of Object.values(TASK_INFO).filter(({ equation }) => equation)) {
    await links.filter({ hasText: title }).click();
    await expect(page.getByRole("heading", { name: title })).toBeVisible();
    await expect(verdict(page)).toHaveText("No answer yet");
    await page.getByRole("button", { name: "Reveal the reference" }).click();
    await page.getByRole("button", { name: "Use it as my answer" }).click();
    await expect(verdict(page)).toHaveText("Accepted");
    await expect(page.locator(".katex-error")).toHaveCount(0);
  }
});

test("a whole reply is graded by its last wrapper", async ({ page }) => {
  const { reference } = generated("gcd", 2);
  await page.goto("/#/tasks?task=gcd&index=2&mode=reply");
  const reply = page.getByRole("textbox", { name: "Reply" });
  await reply.fill(`<think><<<${reference}>>></think> I give up.`);
  await expect(reward(page, "paper")).toHaveText("−1");
  await reply.fill(`<think><<<0>>></think> <<<${reference}>>>`);
  await expect(verdict(page)).toHaveText("Accepted");
});

test("the link to a model seats one, and carries the problem but not its answer", async ({ page }) => {
  const { task, problem } = generated("sos", 1);
  await page.goto("/#/tasks?task=sos&index=1");
  await page.getByRole("link", { name: "Send to a model" }).click();
  await expect(page.getByRole("radio", { name: "Model" })).toBeChecked();
  expect(new URL(page.url()).hash).toBe(
    `#/live?${new URLSearchParams({ problem: JSON.stringify({ task, problem }) })}`,
  );
});

test("a downloaded dataset has the bytes that the command line writes", async ({ page }) => {
  await page.setViewportSize({ width: 390, height: 800 });
  await page.goto("/#/tasks?task=horner");
  await page.getByRole("button", { name: "Download a dataset" }).click();
  const dialog = page.getByRole("dialog");
  await dialog.getByLabel("Records for each task").fill("200000");
  await expect(dialog.getByRole("button", { name: "Download 200,000 records" })).toBeDisabled();
  await dialog.getByLabel("Records for each task").fill("1500");
  await dialog.getByLabel("Format").selectOption("sft");
  await expectAccessible(page);
  const arriving = page.waitForEvent("download");
  await dialog.getByRole("button", { name: "Download 1,500 records" }).click();
  const expected = squarely(["generate", "--task", "horner", "--format", "sft", "--count", "1500"]).stdout;
  expect(readFileSync(await (await arriving).path(), "utf8")).toBe(expected);
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBeLessThanOrEqual(390);
});
