import { once } from "node:events";
import { createServer } from "node:http";
import { type AddressInfo, isIPv6 } from "node:net";
import { getRequestListener } from "@hono/node-server";
import { type AppConfig, guardedApp } from "./app";
import { hostsOn, LOOPBACK, launchUrl, newToken } from "./guards";
import { LaunchCode } from "./launch-code";
import { site } from "./site";

export interface Launch extends Omit<AppConfig, "hosts" | "token" | "launchCode"> {
  /** The built app. */
  readonly folder: string;
  /** One address, never a name: `localhost` may be IPv6 alone, and no address means every interface. */
  readonly address: string;
  readonly port: number;
}

export interface Launched {
  /** With the token. */
  readonly url: string;
  readonly port: number;
  /** A link that is good for one use, and so may stand on a command line. */
  oneUseUrl(): string;
  close(): void;
}

export async function launch({ folder, address, port: asked, ...config }: Launch): Promise<Launched> {
  const token = newToken();
  const launchCode = new LaunchCode();
  const names = address === LOOPBACK ? undefined : [isIPv6(address) ? `[${address}]` : address];
  const app = guardedApp({ ...config, token, launchCode, hosts: () => hosts }).route("/", site(folder));
  const server = createServer(getRequestListener(app.fetch));
  await once(server.listen(asked, address), "listening");
  const { port } = server.address() as AddressInfo;
  const hosts: string[] = hostsOn(port, names);
  const hasLogs = Boolean(config.runs?.followers.length);
  return {
    url: launchUrl(hosts[0], { token }, hasLogs),
    oneUseUrl: () => launchUrl(hosts[0], { code: launchCode.issue() }, hasLogs),
    port,
    close: () => server.close().closeAllConnections(),
  };
}
