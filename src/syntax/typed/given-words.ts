const IN = String.raw`(?:∈|\\in\b) {0,4}`;
const INFINITY = String.raw`(?:∞|\\infty)`;
const REALS = String.raw`(?:\\mathbb ?\{R\}|\\mathbb R|\\R|R)`;
const NUMBERS = String.raw`(?: real)?(?: numbers?| reals)?\b`;

/** Each phrase, and the signs that say the same. A replacement is never longer than its phrase. */
const PHRASES: readonly (readonly [string, string])[] = [
  [String.raw`\\(?:text|mbox)\{[ ,]{0,4}(?:and|given|where|with|for|such that)? {0,4}\}`, ";"],
  [String.raw`\\(?:land|wedge)\b|&&|∧|\b(?:and|given|where|with|for(?: all)?|such that)\b`, ";"],
  [String.raw`\\q?quad\b(?! {0,4}[+=])`, ","],
  // A full stop, although Mathematica's "1. x" is a product elsewhere.
  [String.raw`(?<=\d)\.(?= )`, ";"],
  [String.raw`(?<= )in(?= {0,4}(?:[[(]|R\b))`, "∈"],
  [String.raw`${IN}\( {0,4}- ?${INFINITY}, {0,4}\+?${INFINITY} {0,4}\)`, "∈R"],
  [String.raw`(?:<|\\lt) {0,4}\+?${INFINITY}`, ""],
  [String.raw`${IN}${REALS}(?:[\^_]\{ ?(?:≥|\\geq?) ?0 ?\}|\^\{?\+\}?_\{?0\}?|_\{?0\}?\^\{?\+\}?)`, "≥0"],
  [String.raw`${IN}${REALS}(?:[\^_](?:\+|\{ ?(?:\+|> ?0) ?\})|[⁺₊+])`, ">0"],
  [`${IN}${REALS}(?![A-Za-z])`, "∈R"],
  [String.raw`\b(?:(?:are|be|is) )?(?:all )?non-?negative${NUMBERS}`, "≥0"],
  [String.raw`(?<!-)\b(?:(?:are|be|is) )?(?:all |strictly )?positive${NUMBERS}`, ">0"],
  [String.raw`\b(?:(?:are|be|is) )?real(?:s| numbers?)?\b`, "∈R"],
];

const PATTERNS = PHRASES.map(([phrase, signs]) => [new RegExp(phrase, "g"), signs] as const);

const END = String.raw`([^,;[\]()]{1,40})`;
const UPWARDS = new RegExp(String.raw`(${IN}[[(])${END}, {0,4}\+?${INFINITY} {0,4}\)`, "g");
const DOWNWARDS = new RegExp(String.raw`(${IN}\( {0,4}- ?${INFINITY},)${END}([\])])`, "g");

/** Turns the words and sets that people use in assumptions into signs, padded so that offsets stay. */
export function wordsAsSigns(given: string): string {
  const bound = (phrase: string, sign: string, opening: string, end: string): string =>
    (sign.padEnd(opening.length) + end).padEnd(phrase.length);
  return PATTERNS.reduce(
    (text, [pattern, signs]) => text.replace(pattern, (phrase) => signs.padEnd(phrase.length)),
    given,
  )
    .replace(UPWARDS, (phrase, opening: string, end: string) =>
      bound(phrase, opening.endsWith("[") ? "≥" : ">", opening, end),
    )
    .replace(DOWNWARDS, (phrase, opening: string, end: string, closing: string) =>
      bound(phrase, closing === "]" ? "≤" : "<", opening, end),
    );
}
