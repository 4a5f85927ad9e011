// The rules for a base URL. The command line and the proxy both keep them.

/** Browsers and Node both have it, but the language's own library has no types for it. */
declare const URL: new (
  text: string,
) => Record<"protocol" | "hostname" | "origin" | "pathname" | "username" | "password" | "search" | "hash", string>;

export type ApiPath = "/chat/completions" | "/responses" | "/models";

export type EndpointCheck =
  /** `baseUrl` is ready for `addressOf`. */
  | { readonly ok: true; readonly baseUrl: string }
  /** The message never repeats the URL, which may hold a secret. */
  | { readonly ok: false; readonly message: string };

/** Azure's. Any other query may hold a key, which would then be recorded with each episode. */
const API_VERSION = /^\?api-version=[\w.-]{1,30}$/;

export function isLoopback(hostname: string): boolean {
  return /^(localhost|127\.\d+\.\d+\.\d+|\[::1\])$/.test(hostname);
}

export function checkEndpoint(text: string, key: { hasKey: boolean; allowHttpKey?: boolean }): EndpointCheck {
  const refuse = (message: string): EndpointCheck => ({ ok: false, message });
  const url = parseUrl(text.trim());
  if (url === undefined || !["http:", "https:"].includes(url.protocol)) {
    return refuse("The base URL must start with http:// or https://, as in http://127.0.0.1:8000/v1.");
  }
  if (url.username !== "" || url.password !== "") {
    return refuse("The base URL holds a user name or password. Take it out, and name the key's variable in --key-env.");
  }
  if ((url.search !== "" && !API_VERSION.test(url.search)) || url.hash !== "") {
    return refuse("The base URL must end at its path, or with ?api-version=… alone.");
  }
  if (key.hasKey && url.protocol === "http:" && !isLoopback(url.hostname) && !key.allowHttpKey) {
    return refuse(
      `The key would travel to ${url.hostname} unencrypted. Use https, leave the key out, or pass --allow-http-key.`,
    );
  }
  const path = url.pathname.replace(/(\/+(chat\/completions|responses))?\/*$/, "");
  return { ok: true, baseUrl: url.origin + path + url.search };
}

/** Azure serves only chat completions under a deployment's name. */
export function addressOf(baseUrl: string, path: ApiPath): string {
  const [base, query] = baseUrl.split("?");
  const root = path === "/chat/completions" ? base : base.replace(/(?<=\/openai)\/deployments\/[^/]+$/, "");
  return root + path + (query === undefined ? "" : `?${query}`);
}

/** Azure takes a key in `api-key`, and keeps `Authorization` for its own tokens. */
export function keyHeaders(baseUrl: string, key: string | undefined): Record<string, string> {
  if (key === undefined) return {};
  const { search, hostname } = new URL(baseUrl);
  const isAzure = search !== "" || /\.azure\.(com|us|cn)$/.test(hostname);
  return { authorization: `Bearer ${key}`, ...(isAzure && { "api-key": key }) };
}

function parseUrl(text: string): InstanceType<typeof URL> | undefined {
  try {
    return new URL(text);
  } catch {
    return undefined;
  }
}
