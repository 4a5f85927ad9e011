import AxeBuilder from "@axe-core/playwright";
import { test as base, expect } from "@playwright/test";
import { startServer } from "./server";

/** Serves the built app, and fails any test whose page logs an error or asks another host for anything. */
export const test = base.extend({
  server: [
    // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this pattern.
    async ({}, use) => {
      const server = await startServer();
      await use(server);
      await server.stop();
    },
    { scope: "worker" },
  ],
  baseURL: async ({ server }, use) => use(server.origin),
  /** A pattern for the console errors that a test provokes on purpose. */
  expectedErrors: [undefined, { option: true }],
  page: async ({ page, expectedErrors }, use) => {
    const errors = [];
    page.on("pageerror", (error) => errors.push(error.message));
    page.on("console", (message) => {
      // The page keeps asking for changes while its server stops.
      const isPoll = message.location().url.endsWith("/api/runs/status");
      if (message.type() === "error" && !isPoll) errors.push(`${message.text()} ${message.location().url}`);
    });
    page.on("request", (request) => {
      if (/^https?:\/\/(?!127\.0\.0\.1[:/])/.test(request.url())) errors.push(`request to ${request.url()}`);
    });
    // Chromium logs nothing for a violation whose exception is caught, but Firefox does.
    await page.addInitScript(() =>
      addEventListener("securitypolicyviolation", ({ blockedURI }) => console.error(`Policy blocked ${blockedURI}`)),
    );
    await use(page);
    expect(errors.filter((error) => !expectedErrors?.test(error))).toEqual([]);
  },
});

export { expect };

export async function expectAccessible(page) {
  const { violations } = await new AxeBuilder({ page }).analyze();
  const serious = violations.filter(({ impact }) => impact === "serious" || impact === "critical");
  expect(serious.map(({ id, nodes }) => `${id}: ${nodes.map(({ html }) => html).join(" ")}`)).toEqual([]);
}
