import { readFileSync } from "node:fs";
import { gzipSync } from "node:zlib";
import { chromium } from "@playwright/test";
import { editor, heading, paste } from "../../e2e/support/check";
import { chromiumOptions } from "../../e2e/support/chromium";
import { startServer } from "../../e2e/support/server";
import { generateItem } from "../../src/tasks/registry";
import { figure, quantile } from "./figures";

const PROBLEMS = 30;

export default async function () {
  const server = await startServer();
  const browser = await chromium.launch(chromiumOptions());
  try {
    const page = await browser.newPage({ viewport: { width: 1280, height: 800 } });
    await page.goto(server.url);
    await editor(page, "certificate").waitFor();
    await firstPaint(page);
    await typing(page);
    await typingInSteps(page);
  } finally {
    await browser.close();
    await server.stop();
  }
}

/** Every script that the page asked for before it first painted content. */
async function firstPaint(page) {
  const scripts = await page.evaluate(() => {
    const [painted] = performance.getEntriesByName("first-contentful-paint");
    return performance
      .getEntriesByType("resource")
      .filter(({ name, startTime }) => name.endsWith(".js") && startTime < painted.startTime)
      .map(({ name }) => new URL(name).pathname);
  });
  const bytes = scripts.reduce((total, path) => total + gzipSync(readFileSync(`dist/app${path}`)).length, 0);
  figure("gzipped script before first paint", bytes / 1000, "kB", { atMost: 250, detail: `${scripts.length} files` });
}

/** From the key that completes or breaks a certificate to the frame after its verdict, and after its explanation. */
async function typing(page) {
  const [times, explained] = [[], []];
  for (let index = 0; index < PROBLEMS; index++) {
    const { problem, reference } = generateItem("sos", 1, index);
    const squares = `(${/"SOSPolynomial":\s*"([^"]*)"/.exec(reference)[1]})`;
    await paste(page, "polynomial", problem.polynomial);
    await paste(page, "certificate", `2${squares}`);
    await heading(page).getByText("Wrong expansion").waitFor();
    await page.keyboard.press("ControlOrMeta+Home");
    for (const [key, title] of [
      ["Delete", "Verified"],
      ["2", "Wrong expansion"],
    ]) {
      // The picture and the repair of the last change are still on their way; a typist's pause lets them land.
      await page.waitForTimeout(150);
      await page.evaluate(WATCH.replace("TITLE", JSON.stringify(title)));
      await page.keyboard.press(key);
      const [toVerdict, toExplanation] = await page.evaluate("window.timing");
      times.push(toVerdict);
      explained.push(toExplanation);
    }
  }
  const detail = `${times.length} keystrokes`;
  figure("keystroke to verdict, median", quantile(times, 0.5), "ms", { atMost: 100, detail });
  figure("keystroke to verdict, 95th percentile", quantile(times, 0.95), "ms", { atMost: 100, detail });
  figure("keystroke to the typeset explanation, median", quantile(explained, 0.5), "ms", {
    detail: `95th percentile ${Math.round(quantile(explained, 0.95))}`,
  });
}

const TEN_LINES = `By symmetry, assume a >= b >= c.
Let p = a + b + c and q = ab + bc + ca.
We have f = p^3 + 9abc - 4pq + 2(a^3 + b^3 + c^3 - 3abc).
Now p^3 + 9abc - 4pq = a(a-b)(a-c) + b(b-c)(b-a) + c(c-a)(c-b)
  = (a-b)^2(a+b-c) + c(a-c)(b-c)
  >= 0.
By AM-GM, a^3 + b^3 + c^3 >= 3abc.
Adding these,
p^3 + 9abc - 4pq + 2(a^3 + b^3 + c^3 - 3abc) >= 0.
Hence f >= 0`;

/** The same for a written proof, whose last key makes its last line false or right again. All of it is checked anew. */
async function typingInSteps(page) {
  await paste(page, "polynomial", "3(a^3 + b^3 + c^3) >= 3abc + ab(a + b) + bc(b + c) + ca(c + a)");
  await page.getByLabel("Given").fill("a, b, c >= 0");
  const times = [];
  for (let round = 0; round < PROBLEMS / 2; round++) {
    // The page keeps each verdict by its text, so no two texts may be the same.
    await paste(page, "certificate", `${" ".repeat(round)}${TEN_LINES}1`);
    await heading(page).getByText("A step is false").waitFor();
    for (const [key, title] of [
      ["Backspace", "Verified"],
      ["2", "A step is false"],
    ]) {
      await page.waitForTimeout(150);
      await page.evaluate(WATCH.replace("TITLE", JSON.stringify(title)));
      await page.keyboard.press(key);
      times.push((await page.evaluate("window.timing"))[0]);
    }
  }
  figure("keystroke to the verdict on a ten-line proof, median", quantile(times, 0.5), "ms", {
    atMost: 100,
    detail: `95th percentile ${Math.round(quantile(times, 0.95))}`,
  });
}

const WATCH = `void (window.timing = new Promise((resolve) => {
  addEventListener("keydown", ({ timeStamp }) => {
    const shown = (card) => new Promise((done) => {
      const look = () => {
        if (document.querySelector(card + " h2")?.textContent === TITLE) setTimeout(() => done(performance.now() - timeStamp));
        else requestAnimationFrame(look);
      };
      requestAnimationFrame(look);
    });
    resolve(Promise.all([shown("[aria-label=Verdict]"), shown("[aria-label=Verdict][aria-busy=false]")]));
  }, { once: true, capture: true });
}))`;
