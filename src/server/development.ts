import type { AddressInfo } from "node:net";
import { getRequestListener } from "@hono/node-server";
import type { Plugin } from "vite";
import { guardedApp } from "./app";
import { hostsOn, isOwnRequest, LOOPBACK, launchUrl, newToken } from "./guards";
import type { Environment } from "./https-proxy";
import { OWNER_LIMITS } from "./limits";
import { loadProfiles } from "./profiles";
import { markServed } from "./site";

/** The guards and the proxy of `squarely serve`, in front of Vite's development server. */
export function developmentProxy(environment: Environment): Plugin {
  const token = newToken();
  return {
    name: "squarely-proxy",
    // Vite's own CORS would admit every other page on localhost.
    config: ({ server }) => ({ server: { host: server?.host ?? LOOPBACK, cors: false } }),
    transformIndexHtml: markServed,
    async configureServer(server) {
      if (server.config.server.host !== LOOPBACK) {
        throw new Error("The development server stays on loopback. To share the app, use squarely serve --lan.");
      }
      const hosts = (): string[] => hostsOn((server.httpServer?.address() as AddressInfo | undefined)?.port ?? 0);
      const profiles = await loadProfiles({}, environment);
      const app = guardedApp({ hosts, token, audience: { role: "owner" }, limits: OWNER_LIMITS, profiles });
      const answer = getRequestListener(app.fetch);
      server.middlewares.use((request, response, toVite) => {
        const isVites = isOwnRequest(request.headers, hosts()) && !request.url?.startsWith("/api/");
        return isVites ? toVite() : answer(request, response);
      });
      server.printUrls = () => server.config.logger.info(`  Squarely: ${launchUrl(hosts()[0], { token })}`);
    },
  };
}
