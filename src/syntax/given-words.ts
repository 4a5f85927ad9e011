const IN = String.raw`(?:∈|\\in\b) {0,4}`;
const REALS = String.raw`(?:\\mathbb ?\{R\}|\\mathbb R|\\R|R)`;
const NUMBERS = String.raw`(?: real)?(?: numbers?| reals)?\b`;

/** Each phrase, and the signs that say the same. A replacement is never longer than its phrase. */
const PHRASES: readonly (readonly [string, string])[] = [
  [String.raw`\\(?:text|mbox)\{[ ,]{0,4}(?:and|given|where|with|for|such that)? {0,4}\}`, ";"],
  [String.raw`\\(?:land|wedge)\b|&&|∧|\b(?:and|given|where|with|for(?: all)?|such that)\b`, ";"],
  [String.raw`\\q?quad\b`, ","],
  [String.raw`${IN}${REALS}(?:[\^_]\{ ?(?:≥|\\geq?) ?0 ?\}|\^\{?\+\}?_\{?0\}?|_\{?0\}?\^\{?\+\}?)`, "≥0"],
  [String.raw`${IN}${REALS}(?:[\^_](?:\+|\{ ?(?:\+|> ?0) ?\})|[⁺₊+])`, ">0"],
  [`${IN}${REALS}(?![A-Za-z])`, "∈R"],
  [String.raw`\b(?:(?:are|be|is) )?non-?negative${NUMBERS}`, "≥0"],
  [String.raw`(?<!-)\b(?:(?:are|be|is) )?positive${NUMBERS}`, ">0"],
  [String.raw`\b(?:(?:are|be|is) )?real(?:s| numbers?)?\b`, "∈R"],
];

const PATTERNS = PHRASES.map(([phrase, signs]) => [new RegExp(phrase, "g"), signs] as const);

const HALF_LINE = new RegExp(String.raw`(${IN}[[(])([^,;[\]()]{1,40}), {0,4}\+?(?:∞|\\infty) {0,4}\)`, "g");

/** Turns the words and sets that people use in assumptions into signs, padded so that offsets stay. */
export function wordsAsSigns(given: string): string {
  return PATTERNS.reduce(
    (text, [pattern, signs]) => text.replace(pattern, (phrase) => signs.padEnd(phrase.length)),
    given,
  ).replace(HALF_LINE, (phrase, opening: string, end: string) =>
    ((opening.endsWith("[") ? "≥" : ">").padEnd(opening.length) + end).padEnd(phrase.length),
  );
}
