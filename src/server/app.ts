import { Hono } from "hono";
import { ownOriginOnly, tokenHolderOnly } from "./guards";
import type { LaunchCode } from "./launch-code";
import type { Limits } from "./limits";
import type { Profile } from "./profiles";
import { type Audience, proxyRoutes } from "./proxy";
import { refusal } from "./refusal";
import { runRoutes, type ServedRuns } from "./run-routes";

/** What one address serves. The owner and the viewers each get their own, so neither's token works for the other. */
export interface AppConfig {
  /** The `Host` values that it answers to, known once it listens. */
  readonly hosts: () => readonly string[];
  readonly token: string;
  readonly launchCode?: LaunchCode;
  readonly audience: Audience;
  readonly limits: Limits;
  readonly profiles: readonly Profile[];
  /** Without these, pages keep their runs in the browser. */
  readonly runs?: ServedRuns;
}

/** The guards and the API. The caller adds the pages: the built app, or Vite's. */
export function guardedApp({ hosts, token, launchCode, audience, limits, profiles, runs }: AppConfig): Hono {
  return new Hono()
    .use(ownOriginOnly(hosts))
    .post("/api/launch", (context) =>
      launchCode?.redeem(context.req.header("authorization")?.replace(/^Bearer /, "") ?? "")
        ? context.json({ token }, 200, { "Cache-Control": "no-store" })
        : refusal(401, "This link is used up. Open the link that squarely serve printed when it started."),
    )
    .use("/api/*", tokenHolderOnly(token))
    .route("/api/runs", runs ? runRoutes(runs, audience.role === "owner") : new Hono())
    .route("/api/profiles", proxyRoutes(profiles, audience, limits))
    .all("/api/*", () => refusal(404, "The proxy relays only completions and the model list."));
}
