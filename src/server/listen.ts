import { once } from "node:events";
import { createServer, type Server } from "node:http";
import type { AddressInfo } from "node:net";
import { getRequestListener } from "@hono/node-server";
import type { Hono } from "hono";

/** Binds one address, never a name: `localhost` may be IPv6 alone, and no address means every interface. */
export async function listen(app: Hono, address: string, port: number): Promise<{ server: Server; port: number }> {
  const server = createServer(getRequestListener(app.fetch, { overrideGlobalObjects: false }));
  await once(server.listen(port, address), "listening");
  return { server, port: (server.address() as AddressInfo).port };
}
