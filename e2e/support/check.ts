import { expect } from "@playwright/test";

export const editor = (page, box) => page.locator(`[data-box=${box}] .monaco-editor`);
export const verdict = (page) => page.getByRole("region", { name: "Verdict" });
export const heading = (page) => verdict(page).getByRole("heading");

/** Replaces an editor's text through the clipboard, as a user pastes. */
export async function paste(page, box, text) {
  await page.context().grantPermissions(["clipboard-read", "clipboard-write"]);
  await editor(page, box).click();
  await page.keyboard.press("ControlOrMeta+A");
  if (text === "") return page.keyboard.press("Delete");
  await page.evaluate((copied) => navigator.clipboard.writeText(copied), text);
  await page.keyboard.press("ControlOrMeta+V");
}

export async function expectText(page, box, text) {
  const lines = editor(page, box).locator(".view-line");
  await expect.poll(async () => (await lines.allInnerTexts()).join("").replaceAll("\u00a0", " ")).toBe(text);
}

/** The LaTeX behind the formulas in a part of the page, without the braces that only steer line breaks. */
export async function formulas(locator) {
  const sources = await locator.locator("annotation").allTextContents();
  return sources.join(" ; ").replace(/\\displaystyle |[{}]/g, "");
}

export async function choose(page, menu, item) {
  await page.getByRole("button", { name: menu }).click();
  await page.getByRole("menuitem", { name: item }).click();
}
