import { sortVariables } from "../../algebra/monomial";
import type { TypedGrammar } from "../parser";
import { attempt, type Doubt, type Reading, refuse } from "../refusal";
import { parseStrict } from "../strict/read";
import { isWrittenZero, namesIn, type Tree } from "../tree";
import { type Assumption, parseAssumptions } from "./assumptions";
import { type Scan, scanTogether } from "./scan";
import { difference, parseStatement, type Statement } from "./statement";

export type Box = "polynomial" | "certificate" | "given";

/** What a person or a program hands in. */
export interface Submission {
  readonly polynomial: string;
  readonly certificate: string;
  /** Assumptions, such as `a, b, c ≥ 0`. Only the typed dialect has them. */
  readonly given?: string;
  /** Strict is for tools, episodes and rewards; the default is the typed dialect. */
  readonly strict?: boolean;
  /** Declared variables, in their order. */
  readonly variables?: readonly string[];
}

export interface Side {
  readonly tree: Tree;
  readonly box: Box;
}

export type BoxReading<T> = Reading<T> & { readonly box: Box };

/** A submission as the chain f = A = … = squares, wherever its sides were written. */
export interface Chain {
  readonly target: BoxReading<Tree>;
  /** The sides after f. The last is the certificate. Never empty when read. */
  readonly steps: BoxReading<readonly Side[]>;
  readonly assumptions: Reading<readonly Assumption[]>;
  readonly variables: readonly string[];
  /** Those that cyclic sums run over, which include every declared one. */
  readonly cycle: readonly string[];
  readonly targetName: string;
  /** Whether the first step begins a statement of its own, like `2f = …`. Otherwise the text calls it equal to f. */
  readonly startsAfresh: boolean;
  readonly doubts: readonly (Doubt & { readonly box: Box })[];
}

/** For each box. Past these, more notes say nothing new. */
const MOST_DOUBTS = 50;

export function readChain(submission: Submission): Chain {
  return submission.strict ? strictChain(submission) : typedChain(submission);
}

function strictChain({ polynomial, certificate, variables = [] }: Submission): Chain {
  const target = parseStrict(polynomial);
  const tree = parseStrict(certificate);
  const steps: Reading<Side[]> = tree.ok ? { ok: true, value: [{ tree: tree.value, box: "certificate" }] } : tree;
  return {
    cycle: [],
    target: { ...target, box: "polynomial" },
    steps: { ...steps, box: "certificate" },
    variables: [...new Set([...variables, ...sortVariables(target.ok ? namesIn(target.value) : [])])],
    assumptions: { ok: true, value: [] },
    targetName: "f",
    startsAfresh: false,
    doubts: [],
  };
}

function typedChain({ polynomial, certificate, given = "", variables: declared }: Submission): Chain {
  const { boxes, variables, cycle, targetName } = scanTogether([polynomial, certificate, given], declared);
  const doubts: (Doubt & { box: Box })[] = [];

  const parse = <T>(scan: Reading<Scan>, box: Box, read: (scan: Scan, grammar: TypedGrammar) => T): Reading<T> => {
    if (!scan.ok) return scan;
    const found = [...scan.value.doubts];
    const reading = attempt(() => read(scan.value, { cycle, doubts: found, copied: { symbols: 0 } }));
    for (const doubt of found.slice(0, MOST_DOUBTS)) doubts.push({ ...doubt, box });
    return reading;
  };
  const sidesOf = (scan: Reading<Scan>, box: Box): Reading<Side[]> =>
    parse(scan, box, ({ tokens, text }, grammar) => {
      // In the polynomial's box, only what follows an "=" can be a certificate.
      const isIdentity = tokens.some((token) => token.kind === "relation" && token.relation === "=");
      const linesAddFrom = box === "certificate" ? 0 : isIdentity ? 1 : Infinity;
      return equalSides(parseStatement(tokens, { ...grammar, text, linesAddFrom }), box).map((tree) => ({ tree, box }));
    });

  const first = sidesOf(boxes[0], "polynomial");
  const second = sidesOf(boxes[1], "certificate");
  const assumptions = parse(boxes[2], "given", ({ tokens, text }, grammar) => parseAssumptions(tokens, text, grammar));
  const empty = (box: Box, text: string): BoxReading<never> => {
    const refusal = { reason: "empty", message: `The ${box} is empty.`, span: { start: 0, end: text.length } } as const;
    return { ok: false, refusal, box };
  };

  const [upper, lower] = [first.ok ? first.value : [], second.ok ? second.value : []];
  // A whole identity may stand in the certificate's box alone.
  const hasTarget = upper.length > 0 || (first.ok && lower.length > 1);
  const head = hasTarget ? (upper[0] ?? lower[0]) : undefined;
  const rest = [...upper, ...lower].slice(hasTarget ? 1 : 0);
  let target: BoxReading<Tree> = empty("polynomial", polynomial);
  if (!first.ok) target = { ...first, box: "polynomial" };
  else if (head !== undefined) target = { ok: true, value: head.tree, box: head.box };
  let steps: BoxReading<Side[]> = empty("certificate", certificate);
  if (!second.ok) steps = { ...second, box: "certificate" };
  else if (rest.length > 0) steps = { ok: true, value: rest, box: rest[rest.length - 1].box };
  const opening = boxes[1].ok ? boxes[1].value.tokens.find(({ kind }) => kind !== "line-break") : undefined;
  const isContinued =
    (opening?.kind === "relation" && opening.relation === "=") || (boxes[1].ok && boxes[1].value.isLabelled);
  const startsAfresh = upper.length === 1 && !isContinued;
  return { target, steps, assumptions, variables, cycle: cycle.variables, targetName, startsAfresh, doubts };
}

/** The expressions that a statement calls equal. `A = B ≥ R` and `R ≤ A = B` both give A − R and B − R. */
function equalSides({ sides, relations }: Statement, box: Box): readonly Tree[] {
  const [inequality, another] = relations.filter(({ relation }) => relation !== "=");
  if (inequality === undefined) return sides;
  if (another !== undefined) refuse("syntax", "Only one inequality can be checked at a time.", another.span);
  if (inequality.relation === ">" || inequality.relation === "<") {
    refuse("syntax", "A sum of squares proves ≥, not a strict inequality. Write ≥ or ≤.", inequality.span);
  }
  const index = relations.indexOf(inequality);
  const [before, after] = [sides.slice(0, index + 1), sides.slice(index + 1)];
  const [larger, [smaller, extra]] = inequality.relation === ">=" ? [before, after] : [after, before];
  if (extra !== undefined) refuse("syntax", "Keep the = signs on the larger side of the inequality.", inequality.span);
  if (box === "certificate" && !isWrittenZero(smaller)) {
    refuse("syntax", "A certificate may end in ≥ 0, but in no other inequality.", inequality.span);
  }
  return larger.map((side) => difference(side, smaller));
}
