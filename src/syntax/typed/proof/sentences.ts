import {
  depthChange,
  endsOperand,
  hasWord,
  isRelation,
  isWord,
  startsLine,
  startsOperand,
  type Token,
} from "../../token";
import { KEYWORDS, NEGATIONS } from "../tokens/words";

// Cuts a proof into sentences. Nothing here decides what is true: a wrong cut can only lose a proof.

const isMark = (token: Token | undefined): boolean => token?.kind === "stop" || token?.kind === ",";

function isNumeral(tokens: readonly Token[]): boolean {
  const spelled = tokens.map((token) =>
    token.kind === "name"
      ? token.name
      : token.kind === "word"
        ? token.word
        : token.kind === "number"
          ? token.text
          : "?",
  );
  return /^(?:\d+|i{1,3}|iv|vi{0,3})$/.test(spelled.join(""));
}

/** Brackets around words or a relation hold a remark, and are no part of a formula. A lone (1) or (*) names a line. */
function withoutAsides(tokens: readonly Token[]): Token[] {
  const isProse = tokens.some(({ kind }) => kind === "word" || kind === "relation");
  const changes = new Map<number, Token | undefined>();
  const announcesCases = tokens.findIndex((token) => isWord(token, "cases"));
  // The items of a list are cases once cases are announced, or where a condition and a colon head them.
  const item = (first: number, last: number, mark: Token): void => {
    for (let k = first; k < last; k++) changes.set(k, undefined);
    const end = tokens.findIndex((token, k) => k > last && (token.kind === "stop" || token.kind === "word"));
    const after = tokens[end];
    const isHeaded = after?.kind === "stop" && after.mark === ":" && tokens.slice(last, end).some(isRelation);
    const isCase =
      isHeaded || (announcesCases >= 0 && announcesCases < first && !isWord(tokens[last + 1], ...KEYWORDS.case));
    changes.set(last, isCase ? { ...tokens[first], kind: "word", word: "case" } : mark);
  };
  const open: { index: number; isAside: boolean }[] = [];
  tokens.forEach((token, i) => {
    if (token.kind === "open") open.push({ index: i, isAside: false });
    else if ((token.kind === "word" || token.kind === "relation") && open.length > 0)
      open[open.length - 1].isAside = true;
    const pair = token.kind === "close" ? open.pop() : undefined;
    const [before, after] = [tokens[(pair?.index ?? i - 1) - 1], tokens[i + 1]];
    const isListed = (first: Token, next: Token | undefined): boolean =>
      (before === undefined || startsLine(first)) &&
      next?.gap !== undefined &&
      (next.kind === "word" || startsOperand(next));
    if (pair?.isAside && !isNumeral(tokens.slice(pair.index + 1, i))) {
      changes.set(pair.index, { ...tokens[pair.index], kind: "," }).set(i, { ...token, kind: "," });
    } else if (
      pair !== undefined &&
      isProse &&
      isNumeral(tokens.slice(pair.index + 1, i)) &&
      isListed(tokens[pair.index], after)
    ) {
      item(pair.index, i, { ...tokens[pair.index], kind: "stop", mark: "." });
    } else if (pair?.index === i - 2 && isProse && ["number", "*"].includes(tokens[i - 1].kind)) {
      const isLast = after === undefined || isMark(after) || isWord(after) || startsLine(after);
      const isReference =
        isLast && (isWord(before) || isMark(before) || (endsOperand(before) && tokens[pair.index].gap !== undefined));
      if (isReference || isListed(tokens[pair.index], after))
        for (const k of [i - 2, i - 1, i]) changes.set(k, k === i ? { ...tokens[i - 2], kind: "," } : undefined);
    } else if (
      isProse &&
      tokens[i - 1]?.kind === "number" &&
      token.gap === undefined &&
      (token.kind === "stop" || (token.kind === "close" && pair === undefined))
    ) {
      // The number of an item in a list: "2." or "2)".
      if (isListed(tokens[i - 1], after) && !startsLine(after))
        item(i - 1, i, { ...tokens[i - 1], kind: "stop", mark: "." });
    }
  });
  return tokens.flatMap((token, i) => (changes.has(i) ? (changes.get(i) ?? []) : token));
}

/** "Summing for x = a, b, c" says where a lemma is used, which is found anyway. */
function withoutInstances(tokens: readonly Token[]): Token[] {
  const symbols = tokens.map((token) => {
    if (token.kind === "word") return token.word === "and" ? "&" : "w";
    if (token.kind === "relation" && token.relation === "=") return "=";
    return token.kind === "name" ? "n" : token.kind === "," ? "," : token.kind === "stop" ? "." : "?";
  });
  const kept = symbols
    .join("")
    .replace(/(?<=w)n=n(?:,n)*(?:,n|,?&n)(?=[w.]|[,&]w|$)/g, (list) => " ".repeat(list.length));
  // "x lies in [0, 1]" needs no verb.
  return tokens.filter((token, i) => kept[i] !== " " && !(isWord(token, "is", "lies") && tokens[i + 1]?.kind === "in"));
}

/** Whether the formula that starts here has a relation before its line ends. */
function hasRelationAhead(tokens: readonly Token[], start: number): boolean {
  for (let i = start; i < tokens.length && tokens[i].kind !== "word" && tokens[i].kind !== "stop"; i++) {
    if (tokens[i].kind === "relation")
      return !(i > start && startsLine(tokens[i]) && !hasRelationBehind(tokens, start));
    if (i > start && startsLine(tokens[i]) && startsOperand(tokens[i]) && endsOperand(tokens[i - 1])) return false;
  }
  return false;
}

function hasRelationBehind(tokens: readonly Token[], end: number): boolean {
  const start = tokens.findLastIndex((token, i) => i < end && (token.kind === "word" || token.kind === "stop"));
  return tokens.slice(start + 1, end).some(({ kind }) => kind === "relation");
}

/** `≥ 0` after the last of several squares, one to a line, belongs to their sum. */
function isLastSquare(tokens: readonly Token[], start: number): boolean {
  const relation = tokens.findIndex((token, i) => i > start && token.kind === "relation");
  const zero = tokens[relation + 1];
  const signs = tokens.filter(({ kind }, i) => i < start && kind === "relation");
  return (
    zero?.kind === "number" &&
    zero.text === "0" &&
    tokens.slice(relation + 2).every(isMark) &&
    signs.every((sign) => sign.kind === "relation" && sign.relation === "=")
  );
}

/** "…, and no square is negative" and "As a square is never negative, …" deny no formula. */
export function isIdleNegation(sentence: readonly Token[], at: number): boolean {
  const isEdge = (token: Token): boolean => isMark(token) || isWord(token, "and", ...KEYWORDS.reason);
  const from = sentence.findLastIndex((token, i) => i < at && isEdge(token));
  const to = sentence.findIndex((token, i) => i > at && isMark(token));
  const isReason = to < 0 || isWord(sentence[from], ...KEYWORDS.reason);
  const clause = sentence.slice(from + 1, to < 0 ? undefined : to);
  const isLast = sentence.slice(from + 1).every((token) => isWord(token) || isMark(token));
  return isWord(sentence[at], ...NEGATIONS) && (isLast || isReason) && clause.every((token) => isWord(token));
}

/** Between two formulas, ", or" restates the first. Where something is supposed, it may be an alternative. */
export function withOrRead(sentence: readonly Token[]): readonly Token[] {
  const { wlog, assume, condition, case: cases } = KEYWORDS;
  if (hasWord(sentence, [...wlog, ...assume, ...condition, ...cases, "either"])) return sentence;
  return sentence.map((token, i) =>
    isWord(token, "or") &&
    sentence[i - 1]?.kind === "," &&
    endsOperand(sentence[i - 2]) &&
    startsOperand(sentence[i + 1])
      ? { ...token, kind: "word", word: "equivalently" }
      : token,
  );
}

/** With `linesAdd`, lines that have no relation and no word of their own are summands of one formula. */
export function sentencesOf(written: readonly Token[], linesAdd: boolean): Token[][] {
  const tokens = withoutInstances(withoutAsides(written));
  const sentences: Token[][] = [[]];
  const hasWords = tokens.some((token) => isWord(token));
  let depth = 0;
  let last: Token | undefined;
  tokens.forEach((token, i) => {
    const sentence = sentences[sentences.length - 1];
    if (
      depth <= 0 &&
      startsLine(token) &&
      last !== undefined &&
      (startsOperand(token) || token.kind === "-") &&
      (endsOperand(last) || isMark(tokens[i - 1]))
    ) {
      const isSummand =
        linesAdd && endsOperand(last) && (!hasRelationAhead(tokens, i) || (!hasWords && isLastSquare(tokens, i)));
      const isContinued =
        token.kind === "-" &&
        !isMark(tokens[i - 1]) &&
        !isWord(sentence[0], ...KEYWORDS.case, ...KEYWORDS.wlog, ...KEYWORDS.let);
      if (isSummand && (!hasWords || !isMark(tokens[i - 1]))) {
        while (isMark(sentence.at(-1))) sentence.pop();
        if (sentence.length === 0 && sentences.length > 1) sentences.pop();
      } else if (!isContinued && sentence.length > 0) sentences.push([]);
    } else if (
      depth <= 0 &&
      token.kind === "word" &&
      token.gap !== undefined &&
      startsLine(token) &&
      endsOperand(tokens[i - 1])
    ) {
      if (!isWord(token, "and", "with", "where", "for", "which", "since", "because", "by", "as", "such", "then"))
        sentences.push([]);
    } else if (depth <= 0 && token.gap === "wide" && startsOperand(token) && endsOperand(tokens[i - 1])) {
      if (hasRelationBehind(tokens, i) && hasRelationAhead(tokens, i)) sentence.push({ kind: ",", span: token.span });
    }
    depth += depthChange(token);
    const current = sentences[sentences.length - 1];
    const isCaseNumber =
      current.length <= 4 && isWord(current[0], ...KEYWORDS.case) && !current.some(({ kind }) => kind === "relation");
    if (token.kind === "stop" && token.mark !== ":" && depth <= 0 && !isCaseNumber) sentences.push([]);
    else current.push(token);
    if (!isMark(token)) last = token;
  });
  return sentences.filter((sentence) => sentence.some((token) => !isMark(token)));
}
