import { Hono } from "hono";
import { presentsToken } from "./guards";
import { logRoutes, type OfferedLog } from "./logs";
import { refusal } from "./refusal";

export function api({ token, logs }: { token: string; logs: readonly OfferedLog[] }): Hono {
  return new Hono()
    .use(async (context, next) => {
      if (presentsToken(context.req.header("authorization"), token)) return next();
      return refusal(401, "Open the link that squarely serve printed when it started.");
    })
    .route("/logs", logRoutes(logs));
}
