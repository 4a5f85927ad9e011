import { calls, DONE, DROP, delta, finish, HANG, says, startEndpoint, terminal } from "../tests/chat/scripted-endpoint";
import { startServer } from "./support/server";
import { test as base, expect, expectAccessible } from "./support/test";

const F = "x**2 + 2*x*y + y**2";
const KEY = "sk-test-0123456789abcdef";

const test = base.extend({
  /** Serves the app in front of a scripted endpoint, and opens Live on F with that model chosen. */
  withModel: async ({ page }, use, info) => {
    const toClose = [];
    await use(async (script) => {
      const endpoint = await startEndpoint(script);
      const serve = async (...options) => {
        const started = await startServer(
          ["--data", info.outputPath("data"), "--base-url", endpoint.baseUrl, "--model", "scripted", ...options],
          {
            OPENAI_API_KEY: KEY,
          },
        );
        toClose.push(started.stop);
        return started;
      };
      const server = await serve();
      toClose.push(endpoint.close);
      await page.goto(server.url);
      await page.goto(`${server.origin}/#/live?f=${encodeURIComponent(F)}`);
      await page.getByRole("radio", { name: "Model" }).check();
      return { endpoint, server, serve };
    });
    await page.close();
    for (const close of toClose) await close();
  },
});

const button = (scope, name) => scope.getByRole("button", { name, exact: true });
const column = (page, name) => page.getByRole("region", { name });
const status = (scope) => scope.getByRole("status").first();

test("a model's episode streams, with its reasoning apart, and its key never reaches the browser", async ({
  page,
  withModel,
}) => {
  let release;
  const gate = new Promise((resolve) => {
    release = resolve;
  });
  const opening = [delta({ reasoning_content: "Perhaps a square." }), delta({ content: `<img src=x> ${KEY}` }), gate];
  const { endpoint } = await withModel([
    [...opening, ...calls(["factorize_polynomial", { expression: F }])],
    says(terminal("(x + y)**2")),
  ]);
  await expect(button(page, "Start")).toBeEnabled();
  expect(endpoint.requests).toEqual([]);
  await expectAccessible(page);
  await page.getByRole("radio", { name: "60 s (paper)" }).check();
  await page.getByRole("radio", { name: "5 min" }).check();
  await button(page, "Start").click();

  const model = column(page, "scripted");
  await expect(model.getByText("<img src=x> [key removed]", { exact: true })).toBeVisible();
  await expect(model.getByText("Perhaps a square.")).toBeVisible();
  await expect(status(model)).toHaveText("In play");
  await expect(model.getByLabel("Budgets")).toContainText("/300 s");
  release();
  await expect(status(model)).toHaveText("Verified");
  await expect(model.getByLabel("Budgets")).toContainText("1/10");
  expect(endpoint.requests[1].body.messages.at(-1).content).toContain("(x + y)**2");
  expect(endpoint.requests[1].headers.authorization).toBe(`Bearer ${KEY}`);
  expect(JSON.stringify(await page.context().storageState({ indexedDB: true }))).not.toContain(KEY);
  expect(page.url()).not.toContain("token");
  await expectAccessible(page);
});

test("Stop ends the endpoint's request, and keeps what was written", async ({ page, withModel }) => {
  const { endpoint } = await withModel([[delta({ content: "Let me think" }), HANG]]);
  await button(page, "Start").click();
  await expect(page.getByText("Let me think")).toBeVisible();
  await button(page, "Stop").click();
  await endpoint.requests[0].closed;
  await expect(status(column(page, "scripted"))).toHaveText("Ungraded");
  await expect(page.getByText("Let me think")).toBeVisible();
});

test("an endpoint that dies in mid-reply is not the model's failure, and play can go on", async ({
  page,
  withModel,
}) => {
  const { endpoint } = await withModel([[delta({ content: "Half a thou" }), DROP], says(terminal("(x + y)**2"))]);
  await button(page, "Start").click();
  await expect(status(column(page, "scripted"))).toHaveText("Ungraded");
  await expect(page.getByText("Half a thou")).toBeVisible();
  await expect(page.getByText(/broke in mid-reply/).first()).toBeVisible();
  await page.getByRole("link", { name: "Set up" }).click();
  await page.getByLabel("Model name").fill("another");
  await page.getByRole("radio", { name: "Greedy" }).check();
  await page.goBack();
  await page.getByRole("link", { name: "Go on from step 1" }).click();
  await expect(page.getByLabel("Model name")).toHaveValue("scripted");
  await button(page, "Start").click();
  await expect(status(column(page, "scripted"))).toHaveText("Verified");
  expect(endpoint.requests[1].body.messages).toEqual(endpoint.requests[0].body.messages);
});

test("a reload keeps what was played, down to an unfinished reply, and the token with it", async ({
  page,
  withModel,
}) => {
  await withModel([
    calls(["factorize_polynomial", { expression: F }]),
    // The proxy holds back a last event that ends as the key begins, so this must not end in "s".
    [delta({ content: "So it is a square" }), HANG],
    says(terminal("(x + y)**2")),
  ]);
  await button(page, "Start").click();
  await expect(page.getByText("So it is a square")).toBeVisible();
  const secondTab = await page.context().newPage();
  await secondTab.goto(page.url());
  await expect(secondTab.getByText("So it is a square")).toBeVisible();
  await secondTab.close();

  await page.reload();
  await expect(page.getByText("So it is a square")).toBeVisible();
  await expect(status(column(page, "scripted"))).toHaveText("Ungraded");
  await page.getByRole("link", { name: "Go on from step 4" }).click();
  await button(page, "Start").click();
  await expect(status(column(page, "scripted"))).toHaveText("Verified");
});

test("a fork runs its edited call again, and another player goes on", async ({ page, withModel }) => {
  await withModel([calls(["expand_polynomial", { expression: "(x - y)**2" }]), says(terminal("(x - y)**2"))]);
  await button(page, "Start").click();
  await expect(status(column(page, "scripted"))).toHaveText("Wrong expansion");
  const original = page.url();
  await page.locator("[data-kind=call]").getByRole("link", { name: "Fork from here" }).click();
  await page.getByRole("textbox", { name: "Expression" }).fill("(x + 7*y)**2");
  await page.getByRole("radio", { name: "Greedy" }).check();
  await page.getByRole("radio", { name: "Instant" }).check();
  await page.goto(page.url().replace("step=2", "step=3"));
  await page.reload();
  await expect(button(page, "Start")).toBeDisabled();
  await expectAccessible(page);
  await button(page, "Go to step 3").click();
  await button(page, "Start").click();

  const fork = column(page, /Greedy/);
  await expect(status(fork)).toHaveText("Verified");
  await expect(fork).toContainText("goes on from step 3 of scripted, edited");
  await expect(fork.locator("[data-kind=observation]").first()).toContainText("49");
  await page.goto(original);
  await expect(status(column(page, "scripted"))).toHaveText("Wrong expansion");
  await page.locator("[data-kind=turn]").last().getByRole("link", { name: "Fork from here" }).click();
  await button(page, "Discard that edit").click();
  await button(page, "Start").click();
  await expect(column(page, "scripted")).toContainText("goes on from step 5");
  await expect(status(column(page, "scripted"))).toHaveText("Wrong expansion");
});

test("a fork's edited result reaches the model as written, is flagged, and is still there in Set up", async ({
  page,
  withModel,
}) => {
  const answer = says(terminal("(x + y)**2"));
  const { endpoint } = await withModel([calls(["factorize_polynomial", { expression: F }]), answer, answer]);
  await button(page, "Start").click();
  await page.locator("[data-kind=observation]").getByRole("link", { name: "Fork from here" }).click();
  const result = page.getByRole("textbox", { name: /^Result/ });
  await result.fill("(x + 3*y)**2");
  await page.keyboard.press("Control+Enter");
  await expect(column(page, "scripted")).toContainText("goes on from step 4 of scripted, edited");
  await expect(status(column(page, "scripted"))).toHaveText("Verified");
  const seen = endpoint.requests[2].body.messages.at(-1).content;
  expect(JSON.parse(seen)).toEqual({ status: "success", original: F, factorized: "(x + 3*y)**2" });
  await expect(page.locator("[data-kind=observation]")).toContainText(/wrong/i);

  await page.getByRole("link", { name: "Set up" }).click();
  await expect(result).toHaveValue("(x + 3*y)**2");
  await button(page, "Edit as JSON").click();
  await expect(result).toHaveValue(seen);
  await button(page, "As logged").click();
  await expect(result).toHaveValue("(x + y)**2");
});

test.describe(() => {
  test.use({ expectedErrors: /Failed to load resource/ });

  test("after the server is killed in mid-reply, play goes on with the next one", async ({ page, withModel }) => {
    const { endpoint, server, serve } = await withModel([
      calls(["factorize_polynomial", { expression: F }]),
      [delta({ content: "Half a thou" }), HANG],
      says(terminal("(x + y)**2")),
    ]);
    await button(page, "Start").click();
    await expect(page.getByText("Half a thou")).toBeVisible();
    await server.stop("SIGKILL");
    await endpoint.requests[1].closed;
    await page.getByRole("link", { name: "Go on from step 4" }).click();
    await expect(page.getByText("is not answering")).toBeVisible();

    const restarted = await serve("--port", new URL(server.origin).port);
    const newTab = await page.context().newPage();
    await newTab.goto(restarted.url);
    await newTab.waitForURL((url) => !url.hash.includes("token"));
    await newTab.close();
    await button(page, "Try again").click();
    await button(page, "Start").click();
    await expect(status(column(page, "scripted"))).toHaveText("Verified");
    expect(endpoint.requests[2].body.messages).toEqual(endpoint.requests[1].body.messages);
  });
});

test("an episode is played by hand with the keyboard alone", async ({ page }) => {
  await page.goto(`/#/live?f=${encodeURIComponent(F)}`);
  await page.getByRole("radio", { name: "Greedy" }).press("ArrowLeft");
  await expect(button(page, "Start")).toBeEnabled();
  await page.keyboard.press("Control+Enter");
  await expect(page.getByRole("textbox", { name: "Expression" })).toBeFocused();
  await page.keyboard.type("f - y(2x + y) + x\n");
  await expect(page.locator("[data-kind=observation]")).toContainText("x^{2} + x");
  await expect(button(page, "Give up")).toBeEnabled();
  for (const key of ["Shift+Tab", "Shift+Tab", "ArrowLeft", "Tab", "Tab"]) await page.keyboard.press(key);
  await page.keyboard.type("f = 0.25(2x + 2y)² ≥ 0\n");
  await expect(status(column(page, "By hand"))).toHaveText("Verified");
});

test("an endpoint from the form is tested when asked, and the test notices dropped tools", async ({ page, server }) => {
  const reply = [delta({ content: "Hi" }), finish("length", { prompt_tokens: 9, completion_tokens: 1 }), DONE];
  const endpoint = await startEndpoint(() => reply);
  await page.goto(server.url);
  await page.getByRole("link", { name: "Live", exact: true }).click();
  await page.getByRole("radio", { name: "Model" }).check();
  await expect(button(page, "Start")).toBeDisabled();
  await page.getByLabel("Base URL").fill(endpoint.baseUrl);
  await button(page, "Add endpoint").click();
  await button(page, "Test connection").click();
  await button(page, "scripted").click();
  expect(endpoint.requests).toEqual([]);
  await button(page, "Test connection").click();
  await expect(page.getByText(/never sees the tools/)).toBeVisible();
  await button(page, "Use the text protocol").click();
  await expect(page.getByRole("radio", { name: "In the text" })).toBeChecked();
  await button(page, "Remove this endpoint").click();
  await expect(page.getByLabel("Base URL")).toHaveValue(endpoint.baseUrl);
  await page.reload();
  await button(page, "Add endpoint").click();
  await button(page, "Add a second player").click();
  await page.getByRole("radio", { name: "Model" }).last().check();
  await expect(page.getByLabel("Model name").last()).toHaveValue("scripted");
  await endpoint.close();
});

test("a problem from Check is played by hand with the clock off, beside the greedy player, in large type", async ({
  page,
}) => {
  await page.goto(`/#/check?f=${encodeURIComponent("x² + y² ≥ 2xy")}`);
  await page.getByRole("link", { name: "Play it live" }).click();
  await page.getByRole("radio", { name: "By hand" }).check();
  await button(page, "Add a second player").click();
  await button(page, "Start").click();

  const hand = column(page, "By hand");
  await hand.getByRole("radio", { name: "Factor" }).check();
  await button(hand, "Insert f").click();
  await button(hand, "Make the call").dblclick({ delay: 100 });
  await expect(button(hand, "Insert last result")).toBeVisible();
  await expect(hand.getByLabel("Budgets")).toContainText("1/10");
  await expect(hand.getByLabel("Budgets")).not.toContainText("/300");
  await expectAccessible(page);
  await hand.getByRole("radio", { name: "Answer" }).check();
  await button(hand, "Insert last result").click();
  await page.getByRole("link", { name: "Tasks", exact: true }).click();
  await page.goBack();
  await button(hand, "Give the answer").click();
  await expect(status(hand)).toHaveText("Verified");
  await expect(status(column(page, "Greedy search (no model)"))).toHaveText("Verified");

  const typeSize = () => page.evaluate(() => Number.parseFloat(getComputedStyle(document.body).fontSize));
  const usual = await typeSize();
  await button(page, "Present").click();
  await expect(page.getByRole("navigation")).toBeHidden();
  expect(await typeSize()).toBeGreaterThan(usual);
  await page.keyboard.press("Escape");
  await expect(page.getByRole("navigation")).toBeVisible();
});

test("a tab that plays on in a deleted run does not write over another tab's episode", async ({ page, context }) => {
  const other = await context.newPage();
  const start = async (tab, polynomial) => {
    await tab.goto(`/#/live?f=${encodeURIComponent(polynomial)}`);
    await tab.getByRole("radio", { name: "By hand" }).check();
    await button(tab, "Start").click();
    await expect(button(tab, "Give up")).toBeEnabled();
  };
  await start(page, F);
  await other.goto(
    page
      .url()
      .replace("#/live", "#/runs")
      .replace(/&episode=.*/, ""),
  );
  await other.getByRole("button", { name: /^Delete Live/ }).click();
  await other
    .getByRole("dialog")
    .getByRole("button", { name: /^Delete/ })
    .click();
  await expect(other.getByRole("dialog")).toBeHidden();
  await start(other, "x**2 + 7");
  await button(page, "Give up").click();
  await expect(page.getByText("This episode is not being saved")).toBeVisible();
  await other.reload();
  await expect(other.getByRole("region", { name: "Statement" })).toContainText("7");
});

test("a direct task from a link is played by hand, and a bad link says so", async ({ page }) => {
  const link = (problem) => `/#/live?problem=${encodeURIComponent(JSON.stringify(problem))}`;
  await page.goto(link({ task: "division", problem: { f: "x**2 + 1" } }));
  await expect(page.getByText("This link holds no problem")).toBeVisible();
  await expect(button(page, "Start")).toBeDisabled();
  await page.goto(link({ task: "division", problem: { f: "x**2 + 1", g: "x", order: ["x"] } }));
  await expect(page.getByRole("radio", { name: "Greedy" })).toBeDisabled();
  await button(page, "Start").click();
  await page.getByRole("textbox", { name: "q", exact: true }).fill("x");
  await page.getByRole("textbox", { name: "r", exact: true }).fill("1");
  await button(page, "Give the answer").click();
  await expect(status(column(page, "By hand"))).toHaveText("Verified");
});

test("a static host plays drawn problems with the built-in players, and says how to reach a model", async ({
  page,
}) => {
  const asked = [];
  page.on("request", (request) => request.url().includes("/api/") && asked.push(request.url()));
  await page.route("**/index.html", (route) => route.fulfill({ path: "dist/app/index.html" }));
  await page.goto("/index.html#/live");
  await page.getByRole("radio", { name: "Model" }).check();
  await expect(page.getByText("squarely --base-url")).toBeVisible();
  await page.getByRole("radio", { name: "Solver" }).check();
  await page.getByRole("radio", { name: "Instant" }).check();
  await page.getByRole("radio", { name: "Draw one" }).check();
  await page.getByLabel("Hidden squares").selectOption("1");
  await button(page, "Start").click();
  await expect(status(column(page, /solver/))).toHaveText("Verified");
  const first = await page.getByRole("region", { name: "Statement" }).textContent();
  await button(page, "Next problem").click();
  await expect(page.getByRole("region", { name: "Statement" })).not.toHaveText(first);
  await expect(status(column(page, /solver/))).toHaveText("Verified");
  expect(asked).toEqual([]);
});
