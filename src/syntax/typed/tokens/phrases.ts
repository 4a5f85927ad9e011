import { endsOperand, isWord, startsOperand, type Token } from "../../token";
import { spanOf } from "../../tree";
import { CITATIONS, PADDING, PHRASES, PROPERTIES } from "./words";

/** Joins hyphenated words and fixed phrases, and drops the article "a", which is also the commonest variable. */
export function withPhrases(tokens: Token[]): Token[] {
  if (!tokens.some((token) => isWord(token))) return tokens;
  const isHyphen = (i: number): boolean => tokens[i]?.kind === "-" && tokens[i].gap === undefined;
  const words = tokens.filter((_, i) => {
    const [before, after] = [tokens[i - (isHyphen(i - 1) ? 2 : 1)], tokens[i + (isHyphen(i + 1) ? 2 : 1)]];
    return !(isHyphen(i) && isWord(before) && isWord(after)) && !isArticle(tokens, i);
  });
  const joined: Token[] = [];
  for (let i = 0; i < words.length; i++) {
    const found = PHRASES.find(([phrase]) => phrase.every((word, k) => isWord(words[i + k], word)));
    const [phrase, meaning] = found ?? [];
    // "At least one of them" is no relation.
    if (
      phrase === undefined ||
      meaning === undefined ||
      ("relation" in meaning && isWord(words[i + phrase.length], "one", "two"))
    ) {
      joined.push(words[i]);
      continue;
    }
    const place = { span: spanOf(words.slice(i, i + phrase.length)), gap: words[i].gap };
    i += phrase.length - 1;
    if ("word" in meaning) joined.push({ kind: "word", ...meaning, ...place });
    else if ("name" in meaning) joined.push({ kind: "name", ...meaning, ...place });
    else {
      if (isWord(joined.at(-1), "is", "are", "be")) joined.pop();
      joined.push({ kind: "relation", ...meaning, ...place });
    }
  }
  return joined;
}

function isArticle(tokens: readonly Token[], i: number): boolean {
  const [before, token, after] = [tokens[i - 1], tokens[i], tokens[i + 1]];
  if (token.kind !== "name" || token.name.toLowerCase() !== "a" || after?.kind !== "word") return false;
  // "… and y a positive number" leaves its verb out.
  const isNoun = isWord(after, "real") || isWord(tokens[i + (after.word === "non" ? 4 : 2)], "real", "number");
  if (before?.kind === "name" && token.gap !== undefined && isNoun && isWord(after, "non", ...PROPERTIES)) return true;
  if (endsOperand(before) || isWord(after, "is", "are", "be", "and")) return false;
  if (isWord(before, "be", "is", "of", "form", "forms") && (after.word === "non" || PROPERTIES.includes(after.word)))
    return true;
  if (CITATIONS.has(after.word) || after.word === "triangle") return true;
  // "For a positive real x" has an article, and "for a positive" has none.
  let end = i + 1;
  while (isWord(tokens[end], "non", ...PROPERTIES, ...PADDING)) end++;
  return end > i + 1 && startsOperand(tokens[end]) && tokens[end].gap !== "line";
}
