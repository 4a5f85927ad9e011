import { createHash, randomBytes, timingSafeEqual } from "node:crypto";
import type { MiddlewareHandler } from "hono";
import { refusal } from "./refusal";

export const LOOPBACK = "127.0.0.1";

export function newToken(): string {
  return randomBytes(24).toString("base64url");
}

/** Compares digests, which have one length, so the time taken says nothing about the token. */
export function isSameSecret(given: string, secret: string): boolean {
  const digest = (text: string): Buffer => createHash("sha256").update(text).digest();
  return timingSafeEqual(digest(given), digest(secret));
}

/** The exact `Host` values of a server on this port. A browser leaves out port 80, and so does `URL`. */
export function hostsOn(port: number, names: readonly string[] = [LOOPBACK, "localhost"]): string[] {
  return names.map((name) => new URL(`http://${name}:${port}`).host);
}

/** A foreign `Host` is DNS rebinding; a foreign or `null` `Origin` is another site's script. */
export function isOwnRequest(
  { host = "", origin }: { host?: string; origin?: string },
  hosts: readonly string[],
): boolean {
  return hosts.includes(host) && (origin === undefined || origin === `http://${host}`);
}

export function ownOriginOnly(hosts: () => readonly string[]): MiddlewareHandler {
  return async (context, next) => {
    if (!isOwnRequest(context.req.header(), hosts())) {
      return refusal(403, "Squarely answers only its own page, at the address that it printed.");
    }
    await next();
    context.header("X-Content-Type-Options", "nosniff");
    context.header("Cross-Origin-Resource-Policy", "same-origin");
    context.header("Referrer-Policy", "same-origin");
    return undefined;
  };
}

/** A form on another site can send neither this header nor this content type. */
export function tokenHolderOnly(token: string): MiddlewareHandler {
  return async (context, next) => {
    if (!isSameSecret(context.req.header("authorization") ?? "", `Bearer ${token}`)) {
      return refusal(401, "Open the link that squarely serve printed when it started.");
    }
    if (
      context.req.method === "POST" &&
      !/^application\/json\s*(;|$)/i.test(context.req.header("content-type") ?? "")
    ) {
      return refusal(415, "Send application/json.");
    }
    await next();
    context.header("Cache-Control", "no-store");
    return undefined;
  };
}

/** A fragment is never sent to a server, so the token stays out of every access log. */
export function launchUrl(host: string, secret: { token: string } | { code: string }, hasLogs = false): string {
  return `http://${host}/#${new URLSearchParams(secret)}${hasLogs ? "&logs" : ""}`;
}
