import { once } from "node:events";
import { serve } from "@hono/node-server";
import { serveStatic } from "@hono/node-server/serve-static";
import { Hono } from "hono";
import { editor, heading } from "./support/check";
import { expect, test } from "./support/test";

const BASE = "/some/where";

test("the build works under a sub-path of a plain file server, and says how to reach a model", async ({ page }) => {
  const files = new Hono().use(
    `${BASE}/*`,
    serveStatic({ root: "dist/app", rewriteRequestPath: (path) => path.slice(BASE.length) }),
  );
  const host = serve({ fetch: files.fetch, hostname: "127.0.0.1", port: 0 });
  await once(host, "listening");
  try {
    await page.goto(`http://127.0.0.1:${host.address().port}${BASE}/`);
    await expect(page.locator('meta[http-equiv="Content-Security-Policy"]')).toHaveAttribute(
      "content",
      /script-src 'self';/,
    );
    await expect(heading(page)).toHaveText("Verified");
    await expect(editor(page, "certificate")).toBeVisible();

    await page.getByRole("link", { name: "Runs" }).click();
    await expect(page.getByRole("link", { name: /scripted-weak/ }).first()).toBeVisible();

    await page.getByRole("link", { name: "Live", exact: true }).click();
    await page.getByRole("radio", { name: "Model" }).check();
    await expect(page.getByText("squarely --base-url")).toBeVisible();
  } finally {
    await page.goto("about:blank");
    host.closeAllConnections();
    host.close();
  }
});
