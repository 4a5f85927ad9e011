const REDACTED = "[key removed]";

/** A text that ends in this much of a key was cut off while it spelt the key out. */
const TELLING_START = 8;

const patterns = new Map<string, RegExp>();

/** Each character as it is, or escaped for a URL, or for JSON within any depth of JSON strings. */
function patternOf(key: string): RegExp {
  let pattern = patterns.get(key);
  if (pattern === undefined) {
    const spellings = [...key].map((character) => {
      const code = character.charCodeAt(0).toString(16).padStart(2, "0");
      const digits = code.replace(/[a-f]/g, (digit) => `[${digit}${digit.toUpperCase()}]`);
      return `(?:${/\w/.test(character) ? "" : "\\\\{0,7}"}\\x${code}|\\\\{1,4}u00${digits}|%${digits})`;
    });
    pattern = new RegExp(spellings.join(""), "g");
    patterns.set(key, pattern);
  }
  return pattern;
}

export function redact(text: string, key: string | undefined): string {
  return key === undefined || key === "" ? text : text.replace(patternOf(key), REDACTED);
}

/** Takes out every word that holds four characters of the key in a row, as a masked key does. */
export function redactMasked(text: string, key: string): string {
  const quotes = (word: string): boolean =>
    [...word].some((_, at) => at + 4 <= word.length && key.includes(word.slice(at, at + 4)));
  return text.replace(/\S+/g, (word) => (quotes(word) && !REDACTED.includes(word) ? REDACTED : word));
}

/** For a text that nothing will follow. */
export function redactEnded(text: string, key: string): string {
  const cleaned = redact(text, key);
  const start = keyStartLength(cleaned, key);
  return start < TELLING_START ? cleaned : cleaned.slice(0, -start) + REDACTED;
}

/** How many of the text's last characters may be the start of the key. */
export function keyStartLength(text: string, key: string): number {
  const escaped = JSON.stringify(key).slice(1, -1);
  const spellings = [key, escaped, escaped.replaceAll("/", "\\/"), encodeURIComponent(key)];
  for (let at = text.indexOf(key[0], text.length - 3 * key.length); at >= 0; at = text.indexOf(key[0], at + 1)) {
    const end = text.slice(at);
    if (spellings.some((spelling) => spelling.startsWith(end))) return end.length;
  }
  return 0;
}

/**
 * The key, if it is to be removed from such a text. Servers that want no key are given "x" or "EMPTY". Removing such a
 * stand-in from a reply would change its mathematics, and removing the shortest ones garbles even an error.
 */
export function secretIn(place: "reply" | "error", key: string | undefined): string | undefined {
  return key !== undefined && key.length >= (place === "reply" ? 8 : 4) ? key : undefined;
}
