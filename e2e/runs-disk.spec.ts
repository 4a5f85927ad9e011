import { once } from "node:events";
import { appendFileSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { gunzipSync } from "node:zlib";
import { serve } from "@hono/node-server";
import { serveStatic } from "@hono/node-server/serve-static";
import { Hono } from "hono";
import { squarely } from "../tests/support/cli";
import { answered, audited, manyEpisodes, openRuns, region, view } from "./runs-logs";
import { startServer } from "./support/server";
import { expect, test } from "./support/test";

const note = (page) => page.getByLabel("Note", { exact: true });
const opened = (page) => region(page, "Episode").getByRole("heading", { level: 2 }).first();
const text = (lines) => `${lines.join("\n")}\n`;

const recordsIn = async (context, origin) =>
  (await context.storageState({ indexedDB: true })).origins
    .find((each) => each.origin === origin)
    .indexedDB[0].stores.flatMap(({ records }) => records);

test.use({ expectedErrors: /ERR_CONNECTION|ERR_EMPTY_RESPONSE|401|500/ });

test("a named log is followed, keeps the reader's place and notes, and its links open for a colleague", async ({
  page,
}, info) => {
  const [path, data, lines] = [info.outputPath("named.jsonl"), info.outputPath("data"), manyEpisodes(8)];
  writeFileSync(path, text(lines.slice(0, 4)));
  let server = await startServer([path, "--data", data]);
  try {
    await openRuns(page);
    await page.goto(server.url);
    await expect(region(page, "Verified")).toContainText("2 of 4");
    await audited(page);
    await page.goto(`${page.url()}&view=episodes&outcome=identity`);
    await note(page).pressSequentially("off by");
    appendFileSync(path, text(lines.slice(4, 6)) + lines[6].slice(0, 40));
    await expect(page.getByText("3 of 6", { exact: true })).toBeVisible();
    writeFileSync(path, text([lines[7], lines[5], lines[2], lines[1], lines[3]]));
    await expect(page.getByText("4 of 5", { exact: true })).toBeVisible();
    await page.keyboard.type(" one");
    await expect(opened(page)).toHaveText("e1");
    await expect(page).toHaveURL(/episode=3%7E/);
    await expect(page.locator("footer[aria-busy=false]")).toBeVisible();

    // What is typed while the server is away is shown as not saved, and is saved when it is back.
    await server.stop("SIGKILL");
    await page.getByLabel("Add a tag").fill("constant");
    await page.evaluate(() => history.back());
    await expect(page.getByText("A note or tag is not saved yet")).toBeVisible();
    server = await startServer(["--port", new URL(server.url).port]);
    await page.goto(server.url);
    await page.getByRole("link", { name: "Runs", exact: true }).click();
    await expect(page.getByText(`Its run is in ${data}.`)).toBeVisible();
    await server.stop();
    server = await startServer(["--data", data, "--port", new URL(server.url).port]);
    await page.goto(server.url);
    await page.getByRole("link", { name: "Runs", exact: true }).click();
    await expect(page.getByText("A note or tag is not saved yet")).toBeHidden();
    await page.getByRole("link", { name: "named", exact: true }).click();
    await view(page, "Episodes").click();
    await page.getByLabel("Search the episodes").fill("off by one");
    await expect(page.getByRole("button", { name: "Remove the tag constant" })).toBeVisible();
    await note(page).fill("");
    await expect(page.getByText("No episode matches")).toBeVisible();
    await expect(opened(page)).toHaveText("e1");

    // The colleague has the log in its first order, under another name, and no server.
    await page.goto(`/${new URL(page.url()).hash}`);
    await expect(page.getByText("The link is to the log named.jsonl")).toBeVisible();
    await page
      .getByLabel("The linked log")
      .setInputFiles({ name: "theirs.jsonl", mimeType: "text/plain", buffer: Buffer.from(text(lines)) });
    await expect(page.getByRole("heading", { name: "theirs" })).toBeVisible();
    await expect(opened(page)).toHaveText("e1");
  } finally {
    await server.stop();
  }
});

test("0.1.0: what two ports stored moves to disk once, with its notes and links", async ({ context, page }, info) => {
  const fixture = (name) => JSON.parse(readFileSync(`tests/fixtures/released/${name}-0.1.0.json`, "utf8"));
  const servers = await Promise.all([1, 2].map(() => startServer(["--data", info.outputPath("data")])));
  try {
    await context.setStorageState({
      cookies: [],
      origins: servers.map(({ origin }) => ({ ...fixture("database"), origin })),
    });
    await openRuns(page);
    for (const { url, origin } of servers) {
      await page.goto(url);
      await page.goto(`${origin}/${fixture("links").runs}`);
      await expect.poll(() => recordsIn(context, origin)).toEqual([]);
      await page.reload();
      await expect(page.locator("[aria-current=step]")).toContainText("Rejected answer");
      await expect(note(page)).toHaveValue("dropped its first square");
      await expect(page.getByRole("button", { name: "Remove the tag forgetful" })).toBeVisible();
    }
    await page.getByRole("link", { name: "All runs" }).click();
    await expect(region(page, "Your runs").getByRole("listitem")).toHaveText([/3 episodes/]);
  } finally {
    await Promise.all(servers.map((server) => server.stop()));
  }
});

test("0.1.0: each port's links to its Live run of one day open its own run", async ({ context, page }, info) => {
  const [id, kept] = ["live-2026-1-2", readFileSync("tests/fixtures/released/database-0.1.0.json", "utf8")];
  const servers = await Promise.all([1, 2].map(() => startServer(["--data", info.outputPath("data")])));
  const playedOn = ({ origin }, n) => {
    const played = kept
      .replaceAll("ko1wgzyvh5lt", id)
      .replace('"origin","import"', '"origin","live"')
      .replace(/(?<="created",)\d+/, n + 1)
      .replaceAll("Time to answer.", `Time to answer on port ${n}.`)
      .replace("dropped its first square", `port ${n}`);
    return { ...JSON.parse(played), origin };
  };
  try {
    await context.setStorageState({ cookies: [], origins: servers.map(playedOn) });
    await openRuns(page);
    for (const [n, { url, origin }] of servers.entries()) {
      await page.goto(url);
      await page.goto(`${origin}/#/runs`);
      await expect.poll(() => recordsIn(context, origin)).toEqual([]);
      await page.goto(`${origin}/#/runs?run=${id}&view=episodes&episode=0`);
      await expect(note(page)).toHaveValue(`port ${n}`);
    }
  } finally {
    await Promise.all(servers.map((server) => server.stop()));
  }
});

test("a bundle opens at its runs on a static host, with no key or path in it", async ({ page }, info) => {
  const [log, site] = [info.outputPath("paper.jsonl"), info.outputPath("site")];
  const metadata = { api_key: "private-value", checkpoint: "/scratch/private-lab/step-7" };
  writeFileSync(log, text([answered("a", "x**2 + 1", "x**2 + 1", { metadata }), ...manyEpisodes(2)]));
  const { stdout, status } = squarely(["bundle", log, "--out", site]);
  expect(status).toBe(0);
  const published = gunzipSync(readFileSync(`${site}/runs/${readdirSync(`${site}/runs`)[0]}`)).toString();
  expect(published).toContain("step-7");
  expect(published).not.toContain("private");
  const host = serve({ fetch: new Hono().use(serveStatic({ root: site })).fetch, hostname: "127.0.0.1", port: 0 });
  await once(host, "listening");
  try {
    const origin = `http://127.0.0.1:${host.address().port}`;
    await page.goto(`${origin}/${stdout.trim()}`);
    await expect(region(page, "Verified")).toContainText("2 of 3");
    await page.goto(origin);
    await expect(region(page, "Runs on this site").getByRole("listitem")).toHaveCount(1);
  } finally {
    await page.goto("about:blank");
    host.closeAllConnections();
    host.close();
  }
});
