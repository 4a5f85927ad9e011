import { choose, editor, expectText, formulas, heading, paste, verdict } from "./support/check";
import { expect, expectAccessible, test } from "./support/test";

const clipboard = (page) => page.evaluate(() => navigator.clipboard.readText());

test.use({ permissions: ["clipboard-read", "clipboard-write"] });

test.beforeEach(async ({ page }) => {
  await page.goto("/");
  await expect(heading(page)).toHaveText("Verified");
  await expect(editor(page, "certificate")).toBeVisible();
});

test("a wrong expansion is explained, lit in the editor, and mended in one click", async ({ page }) => {
  await expectAccessible(page);
  await paste(page, "certificate", "(x^2 + xy)^2 + (x - y)^2");
  await expect(heading(page)).toHaveText("Wrong expansion");
  await expect.poll(() => formulas(verdict(page))).toContain("x^2 - 2 x y + y^2");
  const rows = verdict(page).locator("tbody tr");
  await expect(rows).toHaveCount(3);
  expect(await formulas(rows.nth(1))).toBe("x y ; -4 ; -2");
  await expect(verdict(page)).toContainText("See for yourself");

  const lit = editor(page, "certificate").locator("[class*=lit]");
  await expect(lit).toHaveCount(0);
  await rows.nth(1).hover();
  await expect(lit).toHaveCount(1);
  await expect(verdict(page)).toContainText("The squares are right");
  await expectAccessible(page);

  await page.getByRole("button", { name: "Apply the fix" }).click();
  await expectText(page, "certificate", "(x^2 + xy)^2 + 2(x - y)^2");
  await expect(heading(page)).toHaveText("Verified");
});

test("faults are located, and the remainder follows typing", async ({ page }) => {
  await paste(page, "certificate", "");
  await page.keyboard.type("(x^2 + xy)^2 + 2(x");
  await expect(verdict(page)).toContainText("never closed");
  await expect.poll(() => formulas(verdict(page))).toContain("= 2 x^2 - 4 x y + 2 y^2");
  await expect(editor(page, "certificate").locator(".squiggly-error")).toHaveCount(1);
  await page.keyboard.type(" - y)^3");
  await expect(verdict(page)).toContainText("odd power 3");
  await expect(heading(page)).toHaveText("Not a sum of squares");

  await paste(page, "polynomial", "sin(x)^2");
  await expect(verdict(page)).toContainText("sin is a function");
  await expect(editor(page, "polynomial").locator(".squiggly-error")).toHaveCount(1);

  await choose(page, "Examples", "A slip in a derivation");
  await expect(verdict(page)).toContainText("at link 2 of 3");
  await choose(page, "Examples", "A false claim");
  await expect(verdict(page)).toContainText("The claim is false");
  await expect(page.getByRole("region", { name: "Picture" })).toContainText("Counterexample");
});

test("“Verified” is never on the page beside text that has changed", async ({ page }) => {
  await page.evaluate(() => {
    window.seen = [];
    addEventListener("keyup", () => seen.push(document.querySelector("[aria-label=Verdict] h2").textContent));
  });
  await editor(page, "certificate").click();
  await page.keyboard.type("+1");
  expect(await page.evaluate(() => seen)).not.toContain("Verified");
  await expect(heading(page)).toHaveText("Wrong expansion");
});

test("huge input is refused, slow input gives way, and the next check works", async ({ page }) => {
  await paste(page, "polynomial", "(x+y+z)**99999");
  await expect(heading(page)).toHaveText("Too large to check");
  await paste(page, "polynomial", new Array(400).fill("(1+x+y+z)^90").join(" - "));
  await page.getByRole("button", { name: "Use the dark theme" }).click();
  await expect(page.locator("html")).toHaveAttribute("data-theme", "dark");
  await paste(page, "polynomial", "x^4 + 2x^3y + x^2y^2 + 2(y - x)^2");
  await expect(heading(page)).toHaveText("Verified");
  await expectAccessible(page);
});

test("drafts survive a reload, and a share link opens without losing one", async ({ page, browser }) => {
  const polynomial = "12345678901234567890123x^2 + 1e3";
  await paste(page, "polynomial", polynomial);
  await paste(page, "certificate", "<img src=x onerror=alert(1)> \\href{javascript:alert(1)}{x} &f=1#");
  await page.reload();
  await expectText(page, "polynomial", polynomial);
  await page.getByRole("button", { name: "Share" }).click();
  const link = await clipboard(page);

  const friend = await browser.newPage();
  await friend.goto(new URL(link).origin);
  await paste(friend, "polynomial", "my own draft");
  await friend.goto(link);
  await expectText(friend, "polynomial", polynomial);
  await expect(heading(friend)).toHaveText("The certificate can’t be read");
  await expect(friend.locator("main img, main a[href^=javascript]")).toHaveCount(0);
  await friend.reload();
  await choose(friend, "Examples", "my own draft");
  await expectText(friend, "polynomial", "my own draft");
  await friend.close();
});

test("tools work on the polynomial and on a selection", async ({ page }) => {
  await choose(page, "Tools", "Collect");
  const collected = page.getByRole("region", { name: "Collect: the polynomial" });
  await collected.getByLabel("By the variable").fill("y");
  await expect.poll(() => formulas(collected)).toContain("y^2 (x^2 + 2)");

  await paste(page, "certificate", "(x^2 + xy)^2 + 2x^2 - 4xy + 2y^2");
  for (const _ of "2x^2 - 4xy + 2y^2") await page.keyboard.press("Shift+ArrowLeft");
  await choose(page, "Tools on the selection", "Factor");
  await page.getByRole("button", { name: "Replace the selection" }).click();
  await expectText(page, "certificate", "(x^2 + xy)^2 + 2(x - y)^2");
  await expect(heading(page)).toHaveText("Verified");

  await choose(page, "Export", "Copy as LaTeX");
  await expect.poll(() => clipboard(page)).toContain("= (x^{2} + x y)^{2} + 2 (x - y)^{2}");
  await choose(page, "Export", "Copy as SymPy");
  await expect.poll(() => clipboard(page)).toContain("certificate = (x**2 + x*y)**2 + 2*(x - y)**2");
  await choose(page, "Export", "Lean 4 theorem");
  await expect(page.getByRole("dialog").getByRole("textbox")).toHaveValue(/theorem certified/);
});

test("the solver hints, finishes and bounds", async ({ page }) => {
  await choose(page, "Examples", "One to find");
  await expect(heading(page)).toHaveText("No certificate yet");
  await page.getByRole("button", { name: "Hint" }).click();
  await page.getByRole("button", { name: "Add it" }).click();
  await expect(heading(page)).toHaveText("Unfinished");
  await page.getByRole("button", { name: "Finish mine" }).click();
  await expect(heading(page)).toHaveText("Verified");

  await choose(page, "Examples", "A false claim");
  await expect(heading(page)).toHaveText("Wrong expansion");
  await page.getByRole("button", { name: "Lower bound" }).click();
  await page.getByRole("button", { name: "Show its proof" }).click();
  await expectText(page, "polynomial", "x^4 - 4*x^3 - 2*x^2 + 12*x + 3 >= -6");
  await expect(heading(page)).toHaveText("Verified");
});

test("Finish mine offers a proof that starts over, and leaves what was written until then", async ({ page }) => {
  await paste(page, "polynomial", "y + z^2 >= x for y^3 >= x^3");
  await paste(page, "certificate", "z^2");
  await page.getByRole("button", { name: "Finish mine" }).click();
  const offer = page.getByRole("button", { name: "Use it instead" });
  await expect(offer).toBeVisible();
  await expectText(page, "certificate", "z^2");
  await offer.click();
  await expect(heading(page)).toHaveText("Verified");
});

test("Schur's inequality and Motzkin's are proved from pasted LaTeX", async ({ page }) => {
  await paste(page, "polynomial", "\\[ a^3 + b^3 + c^3 + 3abc \\geq \\sum_{\\text{cyc}} ab\\left(a + b\\right). \\]");
  await expect(verdict(page)).toContainText("The claim is false");
  await paste(page, "certificate", "");
  await expect(heading(page)).toHaveText("The claim is false");
  await page.getByLabel("Given").fill("a, b, c \\geq 0");
  await expect(verdict(page)).not.toContainText("The claim is false");
  await page.getByRole("button", { name: "Find one for me" }).click();
  await expect(heading(page)).toHaveText("Verified");
  await expect(verdict(page)).toContainText("under the assumptions");

  await page.getByLabel("Given").fill("");
  await paste(page, "polynomial", "$$M(x, y) = x^{4} y^{2} + x^{2} y^{4} - 3 x^{2} y^{2} + 1$$");
  await expect(heading(page)).not.toHaveText(/Verified|Checking/);
  await page.getByRole("button", { name: "Find one for me" }).click();
  await expect(heading(page)).toHaveText("Verified");
  await expect(page.getByText("Nonnegative, but not a sum of squares")).toBeVisible();
  await expect(page.getByRole("img", { name: "Contour map of f over x and y" }).locator("circle")).toHaveCount(4);
});

test("on a phone, the verdict is in sight of the certificate, and long formulas wrap", async ({ page }) => {
  await page.setViewportSize({ width: 390, height: 800 });
  await paste(page, "certificate", "(x + 2y + 3z + 4)^6");
  await expect(page.getByRole("button", { name: "Wrong expansion" })).toBeInViewport();
  await page.getByRole("button", { name: "Wrong expansion" }).click();
  await expect.poll(async () => (await heading(page).boundingBox()).y).toBeLessThan(100);
  const overflow = await page.evaluate(
    () =>
      [document.documentElement, ...document.querySelectorAll("span:has(> .katex)")].filter(
        (element) => element.clientWidth > 0 && element.scrollWidth > element.clientWidth + 1,
      ).length,
  );
  expect(overflow).toBe(0);
});

test("above a phone's keyboard, the verdict and the caret stay in sight through a long proof", async ({ page }) => {
  await page.setViewportSize({ width: 390, height: 400 });
  await paste(page, "polynomial", "x^2 + 1");
  await expect(page.getByRole("button", { name: "Wrong expansion" })).toBeInViewport({ ratio: 1 });
  await paste(page, "certificate", "x^2 >= 0\n".repeat(25));
  await page.keyboard.type("x >= 7");
  const line = page.getByRole("button", { name: "A step is false" });
  await expect(line).toBeInViewport({ ratio: 1 });
  await expect(editor(page, "certificate").getByText("7")).toBeInViewport();
  await page.keyboard.press("ControlOrMeta+Home");
  await expect(editor(page, "certificate").locator(".cursor")).toBeInViewport();
  await line.click();
  await expect(heading(page)).toBeInViewport();
  await expect(line).not.toBeInViewport();
});

test("the keyboard alone writes a certificate, mends it and exports it", async ({ page }) => {
  const tabTo = async (target) => {
    for (let presses = 0; presses < 40; presses++) {
      if (await target.evaluate((element) => element.contains(document.activeElement))) return;
      await page.keyboard.press("Tab");
    }
    throw new Error(`Tab never reaches ${target}`);
  };
  await tabTo(editor(page, "certificate"));
  await page.keyboard.press("ControlOrMeta+A");
  await page.keyboard.type("(x^2 + xy)^2 + 3(x - y)^2");
  await expect(verdict(page)).toContainText("should be");
  await tabTo(page.getByRole("button", { name: "Apply the fix" }));
  await page.keyboard.press("Enter");
  await expect(heading(page)).toHaveText("Verified");
  const exports = page.getByRole("button", { name: "Export" });
  await tabTo(exports);
  await page.keyboard.press("Enter");
  await expect(page.getByRole("menuitem", { name: "Copy as LaTeX" })).toBeFocused();
  await page.keyboard.press("End");
  await expect(page.getByRole("menuitem", { name: "Lean 4 theorem" })).toBeFocused();
  await page.keyboard.press("Enter");
  await expect(page.getByRole("textbox", { name: "Lean 4 theorem" })).toHaveValue(/theorem/);
  await page.keyboard.press("Escape");
  await expect(exports).toBeFocused();
});

test("text copied from a PDF gets its exponents back in one click", async ({ page }) => {
  await paste(page, "polynomial", "2x4 + 2x3y − x2y2 + 5y4");
  await paste(page, "certificate", "1\n2 (2x2 − 3y2 + xy)2 + 1\n2 (y2 + 3xy)2");
  await expect(heading(page)).toHaveText("Which do you mean?");
  await page.getByRole("button", { name: "Restore them" }).click();
  await expect(heading(page)).toHaveText("Verified");
  await expectText(page, "polynomial", "2x^4 + 2x^3y - x^2y^2 + 5y^4");
});
