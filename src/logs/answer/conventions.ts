import type { AnswerPlace } from "../places";

/** How a prompt asks for the answer. */
export interface Conventions {
  readonly prompt: string;
  /** It asks for the paper's terminal object. */
  readonly asksTerminal: boolean;
  readonly asksStrict: boolean;
  readonly places: ReadonlySet<AnswerPlace>;
  /** Names of its own for a label, a tag and a JSON key, in lower case. */
  readonly labels: readonly string[];
  readonly tags: readonly string[];
  readonly keys: readonly string[];
}

const ASKS: readonly (readonly [AnswerPlace, RegExp])[] = [
  ["marks", /<<</],
  ["boxed", /\\boxed|\bin a box\b/],
  ["label", /####|\banswer:\**(?: ?[^\s*]|["'`])|\bthe (?:final )?answer is\b/i],
  ["json", /\bjson\b(?! object with function name)/i],
];

/** What a name must say to be that of an answer. */
const ANSWER_WORD = /answer|final|result|solution|certificate|decomposition|sos|squares/;

/** These hold what a tool, an example or the problem says, whatever else their name has. */
export const NO_ANSWER_WORD =
  /tool|example|reference|expected|target|gold|truth|expan|original|input|previous|candidate|attempt|guess/;

export function conventionsOf(prompt: string): Conventions {
  const asksTerminal = prompt.includes("SOSPolynomial");
  if (asksTerminal)
    return { prompt, asksTerminal, asksStrict: true, places: new Set(["marks"]), labels: [], tags: [], keys: [] };
  const named = (pattern: RegExp): string[] => {
    const names = new Set([...prompt.matchAll(pattern)].map(([, ...groups]) => groups.join("").toLowerCase()));
    return [...names].filter((name) => ANSWER_WORD.test(name) && !NO_ANSWER_WORD.test(name)).slice(0, 10);
  };
  // A label is asked for in quotes or in capitals.
  const labels = named(/["'`“*]([A-Za-z][A-Za-z _]{1,30}):|\b([A-Z][A-Z_]{2,30}):/g);
  const tags = named(/<\/?([\w-]{1,30})>/g);
  const places = ASKS.filter(([, pattern]) => pattern.test(prompt)).map(([place]) => place);
  return {
    prompt,
    asksTerminal,
    asksStrict: /\bstrict (?:syntax|dialect)|\bexplicit multiplication|\buse \* and \*\*/i.test(prompt),
    places: new Set([
      ...places,
      ...(labels.length > 0 ? ["label" as const] : []),
      ...(tags.length > 0 ? ["tags" as const] : []),
    ]),
    labels,
    tags,
    keys: [...prompt.matchAll(/\b(?:key|field) ["'`“](\w{1,30})/g)].map(([, key]) => key.toLowerCase()),
  };
}
