import { Hono } from "hono";
import { ownOriginOnly, tokenHolderOnly } from "./guards";
import type { Limits } from "./limits";
import { logRoutes, type OfferedLog } from "./logs";
import type { Profile } from "./profiles";
import { type Audience, proxyRoutes } from "./proxy";
import { refusal } from "./refusal";

/** One address's way in. The owner and the viewers each get their own, so neither's token works for the other. */
export interface Door {
  /** The `Host` values that it answers to, known once it listens. */
  readonly hosts: () => readonly string[];
  readonly token: string;
  readonly audience: Audience;
  readonly limits: Limits;
  readonly profiles: readonly Profile[];
  readonly logs: readonly OfferedLog[];
}

/** The guards and the API. The caller adds the pages: the built app, or Vite's. */
export function guardedApp({ hosts, token, audience, limits, profiles, logs }: Door): Hono {
  return new Hono()
    .use(ownOriginOnly(hosts))
    .use("/api/*", tokenHolderOnly(token))
    .route("/api/logs", logRoutes(logs))
    .route("/api/profiles", proxyRoutes(profiles, audience, limits))
    .all("/api/*", () => refusal(404, "The proxy relays only chat completions and the model list."));
}
