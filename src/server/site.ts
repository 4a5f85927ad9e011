import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { serveStatic } from "@hono/node-server/serve-static";
import { Hono } from "hono";
import { compress } from "hono/compress";
import { CONTENT_POLICY_HEADER } from "./content-policy";

/** Tells the app that there is an API beside it, which spares a static host a request that could only fail. */
export function markServed(html: string): string {
  return html.replace("</head>", '<meta name="squarely-server" /></head>');
}

/** The built app. Routes live in the URL's fragment, so there is no fallback page. */
export function site(folder: string): Hono {
  return new Hono()
    .use(compress())
    .use(async (context, next) => {
      await next();
      const isHashed = context.req.path.startsWith("/assets/") && context.res.ok;
      context.header("Cache-Control", isHashed ? "max-age=31536000, immutable" : "no-cache");
      context.header("Content-Security-Policy", CONTENT_POLICY_HEADER);
    })
    .on("GET", ["/", "/index.html"], async (context) =>
      context.html(markServed(await readFile(join(folder, "index.html"), "utf8"))),
    )
    .use(serveStatic({ root: folder }));
}
