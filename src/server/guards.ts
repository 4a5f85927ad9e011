import { createHash, randomBytes, timingSafeEqual } from "node:crypto";
import type { MiddlewareHandler } from "hono";
import { refusal } from "./refusal";

export function newToken(): string {
  return randomBytes(24).toString("base64url");
}

/** Compares digests, which have one length, so the time taken says nothing about the token. */
export function presentsToken(authorization: string | undefined, token: string): boolean {
  const digest = (text: string): Buffer => createHash("sha256").update(text).digest();
  return timingSafeEqual(digest(authorization ?? ""), digest(`Bearer ${token}`));
}

/** The exact `Host` values of a server on this port. A browser leaves out port 80, and so does `URL`. */
export function hostsOn(port: number, names: readonly string[] = ["127.0.0.1", "localhost"]): string[] {
  return names.map((name) => new URL(`http://${name}:${port}`).host);
}

/** A foreign `Host` is DNS rebinding; a foreign or `null` `Origin` is another site's script. */
export function ownOriginOnly(hosts: () => readonly string[]): MiddlewareHandler {
  return async (context, next) => {
    const host = context.req.header("host") ?? "";
    if (!hosts().includes(host)) return refusal(403, "Squarely does not answer to this host name.");
    const origin = context.req.header("origin");
    if (origin !== undefined && origin !== `http://${host}`) return refusal(403, "Other sites may not use Squarely.");
    await next();
    context.header("X-Content-Type-Options", "nosniff");
    context.header("Cross-Origin-Resource-Policy", "same-origin");
    context.header("Referrer-Policy", "same-origin");
    return undefined;
  };
}
