import { sortVariables } from "../../../algebra/monomial";
import * as Q from "../../../algebra/rational";
import { ask, attempt, insertAt, type Refusal, refuse } from "../../refusal";
import { isWord, type Token } from "../../token";
import type { Comparison } from "../../tree";
import { numberTree, spanOf, type Tree } from "../../tree";
import { type Chain, gapOf, linksOf, parseChain } from "../expression/comparison";
import { cycleOf, likeliestCycle } from "../expression/cycle";
import type { Abbreviation, Grammar } from "../expression/grammar";
import { Census } from "../tokens/census";
import { lex, type Source } from "../tokens/lexer";
import { tokenize } from "../tokens/tokens";
import { requireNoBullets } from "./assumption-marks";
import { parseAssumptions } from "./assumptions";
import { type Label, labelOf, withoutLabel } from "./label";
import { partsOf, requireUnquantified } from "./sentences";

export type Box = "polynomial" | "certificate" | "given";

/** All that decides what is claimed. No proof is part of it. */
export interface ClaimText {
  readonly polynomial: string;
  /** Assumptions, such as `a, b, c ≥ 0`. Only the typed dialect has them. */
  readonly given?: string;
  /** Declared variables, in their order. They may be whole words. */
  readonly variables?: readonly string[];
}

/** A claim as it was written. */
export interface Statement {
  /** Two for a double inequality. A bare expression is claimed to be ≥ 0. */
  readonly goals: readonly Comparison[];
  readonly assumptions: readonly (Comparison & { readonly box: Box })[];
  /** As declared, then the others alphabetically. */
  readonly variables: readonly string[];
  /** What a cyclic sum in its proof runs over. */
  readonly cycle: readonly string[];
  /** What a proof may call the larger side minus the smaller, besides f. */
  readonly name: string;
  readonly abbreviations: ReadonlyMap<string, Abbreviation>;
  /** Where the claim's box holds a whole identity, `f = A = squares`: the sides after f. They are no part of the claim. */
  readonly working: readonly Tree[];
}

export type BoxReading<T> =
  { readonly ok: true; readonly value: T } | { readonly ok: false; readonly refusal: Refusal; readonly box: Box };

/** Reads a claim alone: nothing that a proof says can reach this function. */
export function readStatement({ polynomial, given = "", variables = [] }: ClaimText): BoxReading<Statement> {
  let box: Box = "polynomial";
  const within = <T>(name: Box, read: () => T): T => {
    box = name;
    const value = read();
    box = "polynomial";
    return value;
  };
  const reading = attempt((): Statement => {
    const [written, assumed] = [lex(polynomial), within("given", () => lex(given))];
    const label = usedLabel(written, assumed);
    const declared = [
      ...new Set([...variables.flatMap((name) => variableName(name) ?? []), ...(label?.parameters ?? [])]),
    ];
    const source = label === undefined ? written : withoutLabel(written, label);
    const census = new Census([source, assumed], declared);
    const [tokens, givenTokens] = [tokenize(source, census), within("given", () => tokenize(assumed, census))];
    const parts = partsOf(tokens);
    if (parts.goal.length === 0) refuse("empty", "The polynomial is empty.", { start: 0, end: polynomial.length });

    const abbreviations = new Map<string, Abbreviation>();
    // In "Let f(x) = x². Prove that f(x) ≥ 0", the label defines what the goal uses.
    const isDefined =
      label !== undefined &&
      parts.goal[0].span.start > label.span.end &&
      isWord(parts.assumed[0]?.[0], "let") &&
      parts.isAnnounced;
    const namesOf = (list: readonly Token[]): string[] =>
      namesAmong(list).filter((name) => !isDefined || name !== label.name);
    const [inGoal, inAssumptions] = [namesOf(parts.goal), namesOf([...parts.assumed.flat(), ...givenTokens])];
    let cycle = declared.length > 1 ? declared : undefined;
    const grammar: Grammar = {
      source,
      abbreviations,
      copies: { symbols: 0 },
      linesAdd: false,
      functionLike: functionLikeNames([...tokens, ...givenTokens]),
      cyclesFor: (sign) => {
        cycle ??= sign.variables?.slice() ?? cycleOf(sign, inGoal, inAssumptions);
        return [sign.variables ?? cycle];
      },
    };
    if (isDefined) {
      const [tree] = parseChain(parts.assumed[0].slice(1), () => grammar).sides;
      abbreviations.set(label.name, { parameters: label.parameters, tree });
    }
    // Only what follows an "=" can be a certificate, whose lines add.
    const signs = parts.goal.filter((token) => token.kind === "relation").map(({ relation }) => relation);
    const chain = parseChain(parts.goal, (side) => ({
      ...grammar,
      linesAdd: signs[side - 1] === "=" && !parts.isAnnounced,
    }));
    // Read together, since "both" and "with sum 1" look back to an earlier sentence.
    const sentences = parts.assumed
      .slice(isDefined ? 1 : 0)
      .flatMap((each): Token[] =>
        each.length === 0 ? [] : [...each, { kind: "stop", mark: ";", span: spanOf(each) }],
      );
    const inBox = parseAssumptions(sentences, grammar);
    const underGiven = within("given", () => {
      if (given === "") return [];
      requireNoBullets(assumed.text);
      requireUnquantified(givenTokens, inGoal);
      return parseAssumptions(givenTokens, { ...grammar, source: assumed, copies: { symbols: 0 } });
    });
    const all = [...new Set([...declared, ...sortVariables([...inGoal, ...inAssumptions, ...(cycle ?? [])])])];
    const { goals, working } = goalsOf(chain, parts.isAnnounced && label === undefined);
    return {
      goals,
      working,
      assumptions: [
        ...inBox.map((each) => ({ ...each, box: "polynomial" }) as const),
        ...underGiven.map((each) => ({ ...each, box: "given" }) as const),
      ],
      variables: all,
      cycle: cycle ?? likeliestCycle(inGoal.length < 3 ? all : inGoal),
      name: label === undefined || isDefined ? "f" : label.name,
      abbreviations,
    };
  });
  return reading.ok ? reading : { ...reading, box };
}

/** The variable that a declaration names: `x_1` and `\alpha` as they are read elsewhere, and any plain word whole. */
export function variableName(written: string): string | undefined {
  const reading = attempt(() => lex(written).lexemes);
  const [only, another] = reading.ok ? reading.value : [];
  if (only?.kind === "letters" && another === undefined) return only.letters + (only.subscript?.suffix ?? "");
  return /^[A-Za-z]\w*$/.test(written.trim()) ? written.trim() : undefined;
}

function namesAmong(tokens: readonly Token[]): string[] {
  return [...new Set(tokens.filter((token) => token.kind === "name").map(({ name }) => name))];
}

function functionLikeNames(tokens: readonly Token[]): Set<string> {
  const bare = namesAmong(tokens.filter((_, i) => tokens[i + 1]?.kind !== "open" || tokens[i + 1].gap !== undefined));
  return new Set([..."fghFGHPQ"].filter((name) => !bare.includes(name)));
}

/** A name made of the claim's own variables, as in `xy = …`, is a product. So is the s of "Let s = a + b. Prove …". */
function usedLabel(source: Source, given: Source): Label | undefined {
  const label = labelOf(source);
  if (label === undefined) return undefined;
  const rest = withoutLabel(source, label);
  const goesOn = rest.lexemes
    .slice(label.from)
    .some((lexeme) => lexeme.kind === "letters" && /^(?:prove|show|then)$/i.test(lexeme.letters));
  if (goesOn) return label.parameters.length > 0 ? label : undefined;
  if (label.isCertain) return label;
  // "Prove that x = y²" claims the equation.
  const isAnnounced = source.lexemes
    .slice(0, label.from)
    .some((lexeme) => lexeme.kind === "letters" && /^(?:prove|show)$/i.test(lexeme.letters));
  if (isAnnounced && label.parameters.length === 0 && !rest.lexemes.some(({ kind }) => kind === "relation"))
    return undefined;
  const { names } = new Census([rest, given], []);
  const known = label.factors.filter((name) => names.has(name));
  if (known.length === label.factors.length) return undefined;
  if (known.length > 0 && label.factors.length === 2) {
    ask(`${label.name} could be the name of what follows, or a product.`, label.span, {
      "A name": [{ span: label.span, text: "" }],
      "A product": [insertAt(label.span.start + label.factors[0].length, "*")],
    });
  }
  return label;
}

/** `A = B ≥ R` and `R ≤ A = B` both claim A ≥ R, with B − R as working. "Prove that A = B" claims just that. */
function goalsOf(chain: Chain, isAnnounced: boolean): Pick<Statement, "goals" | "working"> {
  const { sides, relations } = chain;
  const links = linksOf(chain);
  const inequalities = links.filter(({ relation }) => relation !== "=");
  if (inequalities.length === 0) {
    if (isAnnounced && links.length === 1) return { goals: links, working: [] };
    const [left, ...working] = sides;
    return {
      goals: [{ left, relation: ">=", right: numberTree(Q.ZERO, { start: left.span.end, end: left.span.end }) }],
      working,
    };
  }
  if (new Set(inequalities.map(({ relation }) => relation[0])).size > 1)
    refuse("syntax", "A chain must run one way.", spanOf(sides));
  if (inequalities.length === links.length) return { goals: links, working: [] };
  const [{ relation }] = inequalities;
  const isDescending = relation.startsWith(">");
  if (
    inequalities.length > 1 ||
    relations.indexOf(relation) !== (isDescending ? relations.length - 1 : 0) ||
    relation === "!="
  ) {
    refuse(
      "syntax",
      "Keep the = signs on the larger side of one inequality, or put the steps in the certificate’s box.",
      spanOf(sides),
    );
  }
  const [goal, ...rest] = isDescending
    ? sides.slice(0, -1).map((left) => ({ left, relation, right: sides[sides.length - 1] }))
    : sides.slice(1).map((right) => ({ left: sides[0], relation, right }));
  return { goals: [goal], working: rest.map(gapOf) };
}
