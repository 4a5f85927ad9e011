import { closeSync, openSync, writeSync } from "node:fs";
import { sampleLines, view } from "../../e2e/runs-logs";
import { figure, quantile } from "./figures";

const [PAUSE_MS, CLICKS] = [400, 30];

/** The two scripted samples over and over, each episode under an id of its own. */
export function writeLog(path, count, padding = "") {
  const lines = [...sampleLines("scripted-weak"), ...sampleLines("scripted-strong")];
  const file = openSync(path, "w");
  for (let i = 0; i < count; i++) {
    const line = lines[i % lines.length]
      .replace(/"id": "\w+"/, `"id": "e${i}"`)
      .replace("First see", `${padding}First see`);
    writeSync(file, `${line}\n`);
  }
  closeSync(file);
  return path;
}

export async function processesOf(context) {
  const session = await context.browser().newBrowserCDPSession();
  const { processInfo } = await session.send("SystemInfo.getProcessInfo");
  await session.detach();
  return processInfo;
}

/**
 * Milliseconds from a real click, with any wait for a busy page, to the end of the frame that shows its effect: a
 * change in the text at `selector`.
 */
async function latency(page, button, selector) {
  await button.hover();
  await page.waitForTimeout(PAUSE_MS);
  // The audit's first results add facet values, which moves the buttons below them.
  await button.hover();
  await page.evaluate((watched) => {
    const before = document.querySelector(watched)?.textContent;
    window.timing = new Promise((resolve) => addEventListener("click", resolve, { once: true })).then(
      async ({ timeStamp }) => {
        for (let now = before; now === before || !now; now = document.querySelector(watched)?.textContent) {
          if (performance.now() - timeStamp > 10_000) throw new Error("The click had no effect.");
          await new Promise(requestAnimationFrame);
        }
        await new Promise((resolve) => setTimeout(resolve));
        return performance.now() - timeStamp;
      },
    );
  }, selector);
  await page.mouse.down();
  await page.mouse.up();
  return page.evaluate("window.timing");
}

export async function interactions(page, size, share) {
  const measure = async (name, buttons, selector) => {
    const times = [];
    for (let click = 0; click < CLICKS; click++) {
      const button = page.getByRole("button", { name: buttons[click % buttons.length] }).first();
      times.push(await latency(page, button, selector));
    }
    figure(name, quantile(times, share), "ms", {
      atMost: 100,
      detail: `percentile ${100 * share}; median ${Math.round(quantile(times, 0.5))}, 90th percentile ${Math.round(quantile(times, 0.9))}, slowest ${Math.round(Math.max(...times))}`,
    });
  };
  await view(page, "Episodes").click();
  await measure(
    `a filter at ${size}`,
    [/^Wrong expansion \d/, /^6 \d/, /^Invalid call \d/],
    "[aria-label=Episodes] [role=status]",
  );
  await page.keyboard.press("ArrowRight");
  await measure(`a step at ${size}`, ["Next step", "Previous step"], "[aria-label=Episode] [role=status]");
  await measure(
    `the next episode at ${size}`,
    ["Next episode"],
    ":not([inert]) > article[aria-busy=false] [aria-label=Target]",
  );
}
