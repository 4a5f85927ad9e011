import { answered, audited, drop, exported, openRuns, pick, region, sampleLines, view } from "./runs-logs";
import { expect, expectAccessible, test } from "./support/test";

const currentStep = (page) => page.locator("[aria-current=step]");
const listCount = (page) => region(page, "Episodes").getByRole("status").first();

test("two clicks lead from a dropped log to the first flagged step of a degree-6 identity failure", async ({
  page,
}) => {
  // Three scans for accessibility take most of its time.
  test.slow();
  await page.goto("/#/runs");
  await expect(region(page, "Samples")).toContainText(/scripted-weak.*Scripted.*planted faults.*45\.5%/s);
  await expectAccessible(page);
  await drop(page, "mine.jsonl", sampleLines("scripted-weak"));
  await expect(page.getByRole("heading", { name: "mine" })).toBeVisible();
  const counts = { Verified: 91, "No answer": 25, "Not a sum of squares": 41, "Wrong expansion": 43 };
  for (const [word, count] of Object.entries(counts)) await expect(region(page, word)).toContainText(`${count} of 200`);
  await expect(region(page, "Verified")).toContainText("38.7–52.4%");
  await audited(page);
  await expectAccessible(page);

  await page.getByRole("link", { name: /Wrong expansion, Degree 6$/ }).click();
  await page.getByRole("button", { name: "First flag" }).click();
  await expect(listCount(page)).toHaveText("21 of 200");
  await expect(currentStep(page)).toContainText("Rejected answer");
  await expect(region(page, "Verdict")).toContainText("Wrong expansion");
  await expect(region(page, "A valid certificate")).toContainText("had it right");
  await region(page, "A valid certificate").scrollIntoViewIfNeeded();
  await expect(currentStep(page)).not.toBeInViewport();
  await page.keyboard.press("f");
  await expect(currentStep(page)).toBeInViewport();
  await expectAccessible(page);

  await currentStep(page).getByRole("link", { name: "Open in Check" }).click();
  await expect(page).toHaveURL(/#\/check/);
  await expect(region(page, "Verdict")).toContainText("Wrong expansion");
});

test("keys step and browse, and the URL brings back the same place", async ({ page }) => {
  await page.goto("/#/runs?run=scripted-weak&view=episodes&outcome=identity&degree=6&episode=0&step=3");
  const budgets = region(page, "Episode").locator("dl").first();
  await expect(currentStep(page)).toContainText("factorize_polynomial");
  await expect(budgets).toContainText("Calls1/10");
  await currentStep(page).getByRole("button", { name: "Raw text" }).click();
  await expect(currentStep(page)).toContainText('{"expression": "337*x**2*y**4');
  await expect(currentStep(page).getByRole("link", { name: /Fork/ })).toHaveAttribute(
    "href",
    "#/live?fork=scripted-weak&episode=0&step=3",
  );

  await page.keyboard.press("ArrowLeft");
  await expect(budgets).toContainText("Calls0/10");
  await page.keyboard.press("ArrowRight");
  await expect(page).toHaveURL(/step=3/);
  await page.keyboard.press("j");
  await expect(region(page, "Episode").getByRole("heading").first()).toHaveText("p0083");
  await expect(page.getByRole("button", { name: "First flag" })).toBeEnabled();
  await page.keyboard.press("f");
  await expect(currentStep(page)).toContainText("Rejected answer");

  await page.reload();
  await expect(currentStep(page)).toContainText("Rejected answer");
  await expect(listCount(page)).toHaveText("21 of 200");
  await page.keyboard.press("k");
  await expect(page.getByText("9 steps")).toBeVisible();
  await page.keyboard.press(" ");
  await expect(page).toHaveURL(/step=[1-8]/);
  await page.keyboard.press("ArrowLeft");

  await region(page, "Episodes").getByRole("link").first().focus();
  for (const key of ["ArrowDown", "Enter"]) await page.keyboard.press(key);
  await expect(region(page, "Episode").getByRole("heading").first()).toHaveText("p0083");
  await page.keyboard.press("Tab");
  await expect(page.getByRole("button", { name: "Keys" })).toBeFocused();
  await page.keyboard.press("?");
  await expect(page.getByRole("dialog")).toContainText("First flagged step");
});

test("charts open their episodes by keyboard, and figures export", async ({ page }) => {
  await page.goto("/#/runs?run=scripted-weak");
  await audited(page);
  expect(await exported(page, region(page, "Breakdown"), "as CSV")).toContain("Degree,6,78,78,36,46.15,");
  expect(await exported(page, region(page, "Breakdown"), "as LaTeX")).toContain("Degree & 6 & $78$");
  const svg = await exported(page, region(page, "Heat map"), "as SVG");
  expect(svg).toMatch(/^<svg [^>]*xmlns=.*Hidden squares/s);
  expect(svg).not.toMatch(/var\(--(?!plot)/);

  await page.getByRole("link", { name: /^Degree 2, Hidden squares 4/ }).focus();
  await page.keyboard.press("Enter");
  await expect(listCount(page)).toHaveText("17 of 200");
  await page.getByRole("button", { name: "Remove the filter Degree: 2" }).click();
  await page.getByRole("button", { name: "Remove the filter Hidden squares: 4" }).click();
  await page.getByRole("button", { name: /^Dead end/ }).click();
  await expect(region(page, "Timeline")).toContainText(/Dead end\..* at .*=/);

  await page.goto("/#/runs?run=scripted-weak&view=episodes");
  await page.getByRole("searchbox").fill("complete_square");
  await expect(listCount(page)).toHaveText("18 of 200");
  await page.getByLabel("Order").selectOption("most-calls");
  await expect(region(page, "Episode").locator("dl").first()).toContainText(/Calls[56]\/10/);
});

test("a dead end that the player backed out of is shown in its verified episode", async ({ page }) => {
  const episode = JSON.parse(answered("e", "x**2 + 1", "x**2 + 1"));
  const detour = { name: "expand_polynomial", arguments: { expression: "x**2 + 1 - 2*x**2" } };
  episode.messages.splice(1, 0, { role: "assistant", tool_calls: [detour] }, { role: "tool", content: "1 - x**2" });
  await openRuns(page);
  await pick(page, "detour.jsonl", [JSON.stringify(episode)]);
  await page.getByRole("link", { name: /^Dead end/ }).click();
  await expect(region(page, "Verdict")).toContainText("Verified");
  await expect(region(page, "Timeline")).toContainText("Dead end.");
});

test("a comparison pairs problems, and shows two episodes side by side", async ({ page }) => {
  await page.goto("/#/runs?run=scripted-weak");
  await view(page, "Compare").click();
  await page.getByRole("link", { name: "scripted-strong" }).click();
  await expect(region(page, "200 paired problems")).toContainText(/\+26\.50 points.*45\.5% → 72\.0%.*McNemar/s);
  await expect(page.getByRole("link", { name: "81 fixed" })).toBeVisible();
  await expectAccessible(page);

  await page.getByRole("link", { name: "9: Regressed, Degree 6" }).click();
  await expect(page.getByText("Regressed: 9 problems")).toBeVisible();
  await expect(region(page, "scripted-weak").getByRole("region", { name: "Verdict" })).toContainText("Verified");
  await expect(region(page, "scripted-strong").getByRole("region", { name: "Verdict" })).not.toContainText("Verified");
});

test("on a phone, the list, the filter and the episode each get the screen", async ({ page }) => {
  await page.setViewportSize({ width: 390, height: 844 });
  await page.emulateMedia({ colorScheme: "dark" });
  await page.goto("/#/runs?run=scripted-weak&view=episodes");
  await page.getByRole("button", { name: "Filter" }).click();
  await page.getByRole("button", { name: /^Not a sum of squares/ }).click();
  await page.getByRole("button", { name: "Show 41 episodes" }).click();
  await region(page, "Episodes").getByRole("link").first().click();
  await expect(region(page, "Verdict")).toContainText("Not a sum of squares");
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBeLessThanOrEqual(390);
  await expectAccessible(page);
  await page.getByRole("button", { name: "List" }).click();
  await expect(listCount(page)).toHaveText("41 of 200");
});

test("script, HTML, Markdown and LaTeX in a log, a name and a note stay text", async ({ page }) => {
  const hostile = "=1+1 <img src=x onerror=alert(1)> \\href{javascript:alert(1)}{x} x**4 + 2*x**2";
  await openRuns(page);
  await pick(page, "<b>bold.jsonl", [
    answered(hostile, "x**2", hostile, { prose: hostile, metadata: { "<i>": "<script>alert(1)</script>" } }),
  ]);
  await expect(page.getByRole("heading", { name: "<b>bold" })).toBeVisible();
  await page.getByLabel("Break down by").selectOption("field:metadata.<i>");
  await page.getByLabel("Columns").selectOption("field:metadata.<i>");
  await page.getByRole("link", { name: "1: metadata.<i> <script>alert(1)</script>" }).click();
  await expect(region(page, "Timeline").getByText(hostile, { exact: true }).first()).toBeVisible();
  await page.getByLabel("Note").fill(hostile);
  await expect(page.getByLabel("Has a note or tags")).toBeVisible();
  await expect(page.locator("main :is(img, script, b, a[href^=javascript])")).toHaveCount(0);
  const csv = await exported(page, region(page, "Episodes"), "as CSV");
  expect(csv.split(`"'${hostile}"`)).toHaveLength(3);
});

test("a run of direct tasks shows the paper's tables, and the check that an answer failed", async ({ page }) => {
  const run = (name, answer) => [
    JSON.stringify({ format: "squarely-run", version: 1, name }),
    JSON.stringify({
      id: "one",
      target: { task: "factorization", problem: { polynomial: "x**4 - 1" } },
      events: [{ kind: "turn", text: `<<<${answer}>>>` }],
      metadata: {},
    }),
  ];
  await openRuns(page);
  await pick(page, "a.jsonl", run("after", "(x - 1)*(x + 1)*(x**2 + 1)"));
  await page.getByRole("link", { name: "All runs" }).click();
  await pick(page, "b.jsonl", run("before", "(x**2 - 1)*(x**2 + 1)"));
  await page.getByRole("button", { name: "Runs" }).click();
  await page.getByRole("menuitem", { name: "Add after" }).click();
  await expect(page.getByRole("link", { name: "100.00: Factorization, after" })).toBeVisible();
  await page.getByRole("link", { name: "0.00: Factorization, before" }).click();
  await expect(region(page, "Verdict")).toContainText("Wrong form");
  await expect(
    page
      .getByRole("list", { name: "Checks" })
      .getByRole("listitem")
      .filter({ has: page.getByLabel("Failed") }),
  ).toContainText(/irreducible/i);
});
