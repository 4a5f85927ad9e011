// The rules for a base URL and its key. The command line and the proxy both keep them.

/** Browsers and Node both have it, but the language's own library has no types for it. */
declare const URL: new (
  text: string,
) => Record<"protocol" | "hostname" | "origin" | "pathname" | "username" | "password" | "search" | "hash", string>;

export type EndpointCheck =
  /** `baseUrl` is ready for "/chat/completions" or "/models" to be added. */
  | { readonly ok: true; readonly baseUrl: string }
  /** The message never repeats the URL, which may hold a secret. */
  | { readonly ok: false; readonly message: string };

const LOOPBACK = /^(localhost|127\.\d+\.\d+\.\d+|\[::1\])$/;

export function checkEndpoint(text: string, key: { hasKey: boolean; allowHttpKey?: boolean }): EndpointCheck {
  const refuse = (message: string): EndpointCheck => ({ ok: false, message });
  const url = parseUrl(text.trim());
  if (url === undefined || !["http:", "https:"].includes(url.protocol)) {
    return refuse("The base URL must start with http:// or https://, as in http://127.0.0.1:8000/v1.");
  }
  if (url.username !== "" || url.password !== "") {
    return refuse("The base URL holds a user name or password. Take it out, and give the key in OPENAI_API_KEY.");
  }
  if (url.search !== "" || url.hash !== "") return refuse("The base URL must end at its path, with no ? or # part.");
  if (key.hasKey && url.protocol === "http:" && !LOOPBACK.test(url.hostname) && !key.allowHttpKey) {
    return refuse(
      `The key would travel to ${url.hostname} unencrypted. Use https, leave the key out, or pass --allow-http-key.`,
    );
  }
  return { ok: true, baseUrl: url.origin + url.pathname.replace(/(\/+chat\/completions)?\/*$/, "") };
}

const REDACTED = "[key removed]";

/** The ways in which a server may echo a key: as it is, or escaped for JSON or a URL. */
function spellingsOf(key: string): string[] {
  const escaped = JSON.stringify(key).slice(1, -1);
  return [...new Set([key, escaped, escaped.replaceAll("/", "\\/"), encodeURIComponent(key)])];
}

export function redact(text: string, key: string | undefined): string {
  if (key === undefined || key === "") return text;
  const pieces = spellingsOf(key).reduce((parts, spelling) => parts.flatMap((part) => part.split(spelling)), [text]);
  return pieces.join(REDACTED);
}

/** How many of the text's last characters may be the start of the key. */
export function keyStartLength(text: string, key: string): number {
  const spellings = spellingsOf(key);
  let length = Math.min(text.length, Math.max(...spellings.map((spelling) => spelling.length)));
  while (length > 0 && !spellings.some((spelling) => spelling.startsWith(text.slice(-length)))) length--;
  return length;
}

/**
 * The key, if it is to be removed from such a text. Servers that want no key are given "x" or "EMPTY". Removing such a
 * stand-in from a reply would change its mathematics, and removing the shortest ones garbles even an error.
 */
export function secretIn(place: "reply" | "error", key: string | undefined): string | undefined {
  return key !== undefined && key.length >= (place === "reply" ? 8 : 4) ? key : undefined;
}

function parseUrl(text: string): InstanceType<typeof URL> | undefined {
  try {
    return new URL(text);
  } catch {
    return undefined;
  }
}
