import { BlockList, isIP } from "node:net";

export type Environment = Readonly<Record<string, string | undefined>>;

/** The proxy that HTTPS_PROXY names for a URL, unless NO_PROXY exempts its host. Both are read as curl reads them. */
export function httpsProxyFor(baseUrl: string, environment: Environment): string | undefined {
  const url = new URL(baseUrl);
  const proxy = (environment.https_proxy || environment.HTTPS_PROXY)?.trim();
  const exempt = (environment.no_proxy || environment.NO_PROXY || "").toLowerCase().split(/[\s,]+/);
  if (!proxy || url.protocol !== "https:" || exempt.some((entry) => covers(entry, url))) return undefined;
  return proxy.includes("://") ? proxy : `http://${proxy}`;
}

function covers(entry: string, { hostname, port }: URL): boolean {
  const host = hostname.replace(/^\[|\]$/g, "");
  const [network, bits] = entry.split("/");
  const family = isIP(host) === 6 ? "ipv6" : "ipv4";
  if (/^\d+$/.test(bits) && isIP(host) !== 0 && isIP(network) === isIP(host)) {
    const range = new BlockList();
    range.addSubnet(network, Math.min(Number(bits), family === "ipv6" ? 128 : 32), family);
    return range.check(host, family);
  }
  const name = entry.replace(/^\*?\./, "");
  const forms = [host, hostname, `${hostname}:${port || 443}`];
  return entry === "*" || (name !== "" && forms.some((form) => form === name || form.endsWith(`.${name}`)));
}
