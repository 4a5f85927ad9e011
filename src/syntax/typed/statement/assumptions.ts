import { requireWithin } from "../../limits";
import { quote, refuse } from "../../refusal";
import { endsOperand, isRelation, isWord, splitAt, startsLine, startsOperand, type Token } from "../../token";
import type { Comparison } from "../../tree";
import { spanOf, type Tree } from "../../tree";
import type { Grammar } from "../expression/grammar";
import { parseTyped } from "../expression/parser";
import { ASSUMING, CONDITIONAL, PADDING, PROPERTIES, TOTALS } from "../tokens/words";
import { type Clause, joinLists } from "./assumption-lists";
import { checkComma, requireOneSide } from "./assumption-marks";
import { comparisonsFor } from "./properties";
import { namesOf, refuseConditional, refuseUniversal } from "./sentences";

const isProperty = (token: Token | undefined): boolean => isWord(token, ...PROPERTIES);
const isComma = ({ kind }: Token): boolean => kind === ",";
const isListed = ({ kind }: Token): boolean => kind === "name" || kind === ",";
const COUNTS = ["two", "three", "four", "five", "six"];
const COLLECTIVE = ["all", "both", "distinct", "notallzero", "notwozero", "triangle", ...TOTALS];

/** Reads `a, b, c ≥ 0`, `0 ≤ x ≤ 1`, `x ∈ [0, 1]`, "positive reals a and b with ab = 1" and the like. */
export function parseAssumptions(tokens: readonly Token[], grammar: Grammar): Comparison[] {
  let count = 0;
  return sentencesOf(tokens, grammar).flatMap((sentence) => {
    const items = splitAt(sentence, ({ kind }) => kind === ",").filter((item) => item.length > 0);
    const clauses = items.map((item) => parseClause(item, grammar));
    for (let i = 1; i < items.length; i++) checkComma(items[i - 1], items[i]);
    return joinLists(clauses).flatMap((clause) => {
      const comparisons = comparisonsOf(clause);
      count += comparisons.length;
      requireWithin("assumptions", count, spanOf(clause.groups.flat()));
      return comparisons;
    });
  });
}

/** Parts the tokens where a new assumption surely starts. In what comes out, words are properties, at the end of an item. */
function sentencesOf(tokens: readonly Token[], grammar: Grammar): Token[][] {
  const sentences: Token[][] = [[]];
  /** The latest list of variables: what "greater than 1" or "not all zero" is about. */
  let subject: Token[] = [];
  /** The latest list with a new variable in it. After "reals x, y with x > y", it is what "both" is about. */
  let introduced: Token[] = [];
  const listFor = (words: readonly Token[]): Token[] => {
    const [size, part] = [introduced, subject].map((list) => namesOf(list).length);
    const isCollective = words.some((word) => isWord(word, ...COLLECTIVE));
    // "Two positive", after three variables, does not say which.
    const isMiscounted = words.some(
      (word) => (isWord(word, ...COUNTS) && !isWord(word, COUNTS[size - 2])) || (isWord(word, "both") && size !== 2),
    );
    if (size < (isCollective ? 2 : 1) || isMiscounted || (part !== size && (!isCollective || part > 1)))
      refuse("syntax", "It is unclear what this is said of.", spanOf(words));
    return introduced;
  };
  let depth = 0;
  const close = (): void => void sentences.push([]);
  for (let i = 0; i < tokens.length; i++) {
    const [token, previous, sentence] = [tokens[i], tokens[i - 1], sentences[sentences.length - 1]];
    const hasRelation = sentence.some(isRelation);
    const isApart =
      depth === 0 && endsOperand(previous) && (startsOperand(token) || (token.kind === "-" && startsLine(token)));
    if (isApart && startsLine(token)) close();
    else if (isApart && token.gap === "wide") sentence.push({ kind: ",", span: token.span });
    depth += token.kind === "open" ? 1 : token.kind === "close" ? -1 : 0;
    if (depth > 0 || (token.kind !== "word" && token.kind !== "stop")) {
      const current = sentences[sentences.length - 1];
      if (isRelation(token) && current.every(isComma) && (isWord(previous) || current.length > 0))
        current.push(...subject);
      if (isRelation(token)) {
        const isNew = namesOf(current).some((name) => !namesOf(introduced).includes(name));
        subject = current.every(isListed) ? [...current] : [];
        if (isNew) introduced = subject;
      }
      current.push(token);
    } else if (isProperty(token) || isWord(token, ...PADDING)) {
      let end = i;
      while (
        isWord(tokens[end], ...PROPERTIES, ...PADDING) ||
        (isWord(tokens[end], "and") && isProperty(tokens[end + 1]) && !endsOperand(tokens[end - 1]))
      )
        end++;
      const words = tokens.slice(i, end);
      const properties = words.filter(isProperty);
      const side = words.find((word) => isWord(word, "side", "sides", "sidelengths", "length", "lengths"));
      if (side !== undefined && !words.some((word) => isWord(word, "triangle"))) refuseWord(side, grammar);
      // With no property, as after "for all", the words still introduce a list of reals.
      const said: Token[] = properties.length > 0 ? properties : [{ kind: "word", word: "real", span: token.span }];
      const names = endsOperand(previous) ? [] : leadingNames(tokens, end);
      if (endsOperand(previous) && hasRelation && properties.length === 0) close();
      else if (endsOperand(previous) && isWord(token, "be") && isPlainChain(sentence)) {
        const chained = sentence.filter(({ kind }) => kind === "name");
        introduced = subject = chained.flatMap((name): Token[] => [{ kind: ",", span: name.span }, name]).slice(1);
        sentences.push([...subject, ...said], []);
      } else if (endsOperand(previous)) {
        // In "for all a, b real", the list has been taken already.
        if (sentence.length === 0) sentence.push(...subject);
        introduced = subject = hasRelation ? [] : [...sentence];
        sentence.push(...said);
        close();
      } else if (names.length > 0) {
        requireOneList(words, names, tokens.slice(end + names.length));
        introduced = subject = names.map(
          (name): Token => (name.kind === "word" ? { kind: ",", span: name.span } : name),
        );
        sentences.push([...subject, ...said], []);
        // The last names may go on into a formula, as in "for positive a, b ≥ 1".
        if (!tokens[end + names.length] || !isRelation(tokens[end + names.length])) end += names.length;
      } else if (properties.length > 0) {
        if (subject.length === 0 && isWord(tokens[end]) && !isWord(tokens[end], "and", ...ASSUMING))
          refuseWord(tokens[end], grammar);
        sentences.push([...listFor(words), ...said], []);
      }
      i = end - 1;
    } else if (isWord(token, ...TOTALS) && introduced.every(isListed) && tokens[i + 1]?.kind === "number") {
      const { span } = token;
      const kind = isWord(token, "withsum") ? "+" : "*";
      const names = listFor([token]).filter((each) => !isComma(each));
      const total = names
        .flatMap((name): Token[] => [
          { kind, span },
          { ...name, span, gap: undefined },
        ])
        .slice(1);
      sentences.push([...total, { kind: "relation", relation: "=", span }]);
    } else if (isWord(token, "and") && !hasRelation && sentence.length > 0)
      sentence.push({ kind: ",", span: token.span });
    else if (hasRelation && isWord(token, ...CONDITIONAL)) refuseConditional(token);
    else if (hasRelation && endsOperand(previous) && isUniversal(tokens.slice(i), grammar)) refuseUniversal(token);
    else if (token.kind === "stop" || isWord(token, "and", "that", "which", "we", ...ASSUMING)) close();
    else refuseWord(token, grammar);
  }
  // A list by itself, as in "for x, y" and "x, y such that", only names its variables.
  const isIntroduction = (sentence: readonly Token[]): boolean =>
    tokens.some((token) => isWord(token)) &&
    sentence.every(isListed) &&
    (isWord(tokens[tokens.indexOf(sentence[0]) - 1], "for", "given", "let") ||
      isWord(tokens[tokens.indexOf(sentence[sentence.length - 1]) + 1], "with", "such", "satisfying"));
  return sentences.filter((sentence) => !isIntroduction(sentence));
}

/** One chain of variables and numbers, as in "Let a ≥ b ≥ c be positive" and "Let a, b > 0 be distinct". */
function isPlainChain(sentence: readonly Token[]): boolean {
  const spelled = sentence.map(
    ({ kind }) => ({ name: "n", number: "0", relation: "<", ",": "," })[kind as string] ?? "?",
  );
  return /^(?:0<)?n(?:(?:,n)*|(?:<n)+)(?:<0)?$/.test(spelled.join("")) && sentence.some(isRelation);
}

function isUniversal([word, next]: readonly Token[], { source }: Grammar): boolean {
  return (
    isWord(word, "for") && (isWord(next, "all", "every", "any", "each") || !/f/i.test(source.text[word.span.start]))
  );
}

/** In "positive a, b and x ≥ −1", neither need be said of all three. */
function requireOneList(words: readonly Token[], names: readonly Token[], after: readonly Token[]): void {
  const [next] = after;
  if (next === undefined || names.length === 1) return;
  const and = names.findLast((token) => isWord(token));
  const isDescribed = words.some(isProperty);
  const said = after.find((token) => !isWord(token, ...PADDING));
  const isDoubtful = isRelation(next)
    ? (and !== undefined && (isDescribed || names.length === 3)) || (next.kind === "relation" && next.relation === "=")
    : and !== undefined && isDescribed && isWord(said, "real", "reals");
  if (isDoubtful) {
    const message = "It is unclear which of these variables each condition is for. Part the conditions with a ;.";
    refuse("ambiguous", message, spanOf([...words, ...names, next]));
  }
}

/** The list of single variables that starts here, with the commas and "and"s between them. */
function leadingNames(tokens: readonly Token[], start: number): Token[] {
  let end = start;
  for (let at = start; tokens[at]?.kind === "name"; ) {
    const after = tokens[at + 1];
    if (after !== undefined && ![",", "word", "stop", "relation", "in"].includes(after.kind) && !startsLine(after))
      break;
    // A variable that comes again, as in "for positive a, b, a ≥ b", starts a formula.
    const { name } = tokens[at] as Token & { kind: "name" };
    if (tokens.slice(start, at).some((earlier) => earlier.kind === "name" && earlier.name === name)) break;
    end = ++at;
    while (tokens[at]?.kind === "," || isWord(tokens[at], "and")) at++;
    if (at === end) break;
  }
  return tokens.slice(start, end);
}

export function refuseWord({ span }: Token, { source }: Grammar): never {
  refuse(
    "syntax",
    `The word ${quote(source.text, span)} is not understood here. For a product, write * between its letters.`,
    span,
  );
}

function parseClause(tokens: readonly Token[], grammar: Grammar): Clause {
  const whole = spanOf(tokens);
  const group = (side: readonly Token[]): Tree[] =>
    side.length > 0
      ? [parseTyped(side, grammar)]
      : refuse("syntax", "A side of this assumption is missing. Write it as in a, b > 0.", whole);

  const properties = tokens.flatMap((token) => (token.kind === "word" && isProperty(token) ? token.word : []));
  if (properties.length > 0) {
    const member = tokens.filter((token) => !isProperty(token));
    if (member.length > 1 && member.every(({ kind, gap }, i) => kind === "name" && (i === 0 || gap !== undefined)))
      refuse("ambiguous", "This could be a list or a product. Put commas or * between the variables.", spanOf(member));
    const chain = member.some(isRelation)
      ? refuse("syntax", "Say this of the variables themselves, as in x > 0.", whole)
      : group(member);
    return {
      groups: [chain],
      relations: [],
      saying: (members) => properties.flatMap((word) => comparisonsFor(word, members)),
    };
  }
  const [member, interval, extra] = splitAt(tokens, ({ kind }) => kind === "in");
  if (interval === undefined) {
    let sides = splitAt(tokens, ({ kind }) => kind === "relation");
    let relations = tokens.flatMap((token) => (token.kind === "relation" ? token.relation : []));
    if (isInfinite(sides[sides.length - 1], relations.at(-1) === "<" ? "+" : undefined))
      [sides, relations] = [sides.slice(0, -1), relations.slice(0, -1)];
    if (isInfinite(sides[0], relations[0] === "<" ? "-" : undefined))
      [sides, relations] = [sides.slice(1), relations.slice(1)];
    for (const side of sides.slice(1, -1)) requireOneSide(side);
    if (relations.some((sign) => sign.startsWith("<")) && relations.some((sign) => sign.startsWith(">"))) {
      refuse("syntax", "A chain must run one way. Part two assumptions with a ;.", whole);
    }
    return { groups: sides.map(group), relations };
  }
  const [open, close] = [interval[0], interval.at(-1)];
  const ends = splitAt(interval.slice(1, -1), ({ kind }) => kind === ",");
  if (
    open?.kind !== "open" ||
    close?.kind !== "close" ||
    !"()[]".includes(open.bracket) ||
    ends.length !== 2 ||
    extra
  ) {
    refuse("syntax", "After ∈, only an interval such as [0, 1], or ℝ, can be read.", whole);
  }
  const bounds = [
    ...(isInfinite(ends[0], "-")
      ? []
      : [{ relation: open.bracket === "[]" ? ">=" : ">", right: group(ends[0])[0] } as const]),
    ...(isInfinite(ends[1], "+")
      ? []
      : [{ relation: close.bracket === "[]" ? "<=" : "<", right: group(ends[1])[0] } as const]),
  ];
  return {
    groups: [group(member)],
    relations: [],
    saying: (members) => bounds.flatMap((bound) => members.map((left) => ({ left, ...bound }))),
  };
}

function isInfinite(side: readonly Token[], sign: "+" | "-" | undefined): boolean {
  const kinds = side.map(({ kind }) => kind).join(" ");
  return sign !== undefined && (kinds === `${sign} infinity` || (sign === "+" && kinds === "infinity"));
}

function comparisonsOf({ groups, relations, saying }: Clause): Comparison[] {
  return (
    saying?.(groups[0]) ??
    relations.flatMap((relation, i) =>
      groups[i].flatMap((left) => groups[i + 1].map((right) => ({ left, relation, right }))),
    )
  );
}
