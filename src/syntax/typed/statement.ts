import { parseTokens, type TypedGrammar } from "../parser";
import { refuse } from "../refusal";
import { depthChange, endsOperand, type Relation, startsOperand, type Token } from "../token";
import { isWrittenZero, type Span, spanning, type Tree } from "../tree";

/** sides[0] relations[0] sides[1] … */
export interface Statement {
  readonly sides: readonly Tree[];
  readonly relations: readonly { readonly relation: Relation; readonly span: Span }[];
}

export interface StatementOptions extends TypedGrammar {
  readonly text: string;
  /** From which side on a new line starts a new summand, as in a certificate written one square to a line. */
  readonly linesAddFrom: number;
}

function isPunctuation({ kind }: Token): boolean {
  return kind === "line-break" || kind === "stop" || kind === ",";
}

/** Splits typed tokens at their relations and parses each side. No tokens give no sides. */
export function parseStatement(tokens: readonly Token[], options: StatementOptions): Statement {
  requireRelationsOutsideBrackets(tokens);
  const parts: Token[][] = [[]];
  const relations: (Token & { kind: "relation" })[] = [];
  for (const token of tokens) {
    if (token.kind !== "relation") parts[parts.length - 1].push(token);
    else {
      relations.push(token);
      parts.push([]);
    }
  }
  // A derivation may pick up with "=", and may repeat it on both sides of a line break.
  for (let i = relations.length - 1; i >= 0; i--) {
    const continues = relations[i].relation === "=" && (i === 0 || relations[i - 1].relation === "=");
    if (continues && parts[i].every(isPunctuation)) {
      parts.splice(i, 1);
      relations.splice(i, 1);
    }
  }
  if (relations.length === 0 && parts[0].every(isPunctuation)) return { sides: [], relations };

  const sides = parts.map((part, i) => {
    const joined = joinLines(part, i >= options.linesAddFrom);
    if (joined.length > 0) return parseTokens(joined, options.text, options);
    const { span } = relations[Math.max(0, i - 1)];
    return refuse("syntax", `Something is missing ${i === 0 ? "before" : "after"} this sign.`, span);
  });
  return { sides, relations };
}

/** Splitting `x³ (x ≥ 0)` at its relation would blame a bracket that is closed after all. */
function requireRelationsOutsideBrackets(tokens: readonly Token[]): void {
  let depth = 0;
  let enclosed: Token | undefined;
  for (const token of tokens) {
    depth += depthChange(token);
    if (depth > 0 && token.kind === "relation") enclosed ??= token;
    if (depth === 0 && enclosed !== undefined) {
      refuse("syntax", "This sign can't stand inside brackets. Assumptions go under Given.", enclosed.span);
    }
  }
}

const RAISED = "If a number here is an exponent that was printed on a line of its own, write it with ^.";

/** Drops closing punctuation and line breaks. Outside brackets, a break between two operands stands for "+". */
function joinLines(tokens: readonly Token[], linesAdd: boolean): Token[] {
  const joined: Token[] = [];
  let depth = 0;
  let gap: Token[] = [];
  for (const token of tokens) {
    if (isPunctuation(token)) {
      gap.push(token);
      continue;
    }
    const previous = joined.at(-1);
    const broken = gap.some(({ kind }) => kind === "line-break");
    if (broken && previous?.kind === "-" && token.kind === "-") {
      // Russian and other typesetting repeats the sign at which a formula is broken.
      const message = "A minus on both sides of a line break could be one sign or two. Write it once.";
      refuse("syntax", message, spanning(previous.span, token.span));
    }
    if (broken && previous !== undefined && depth === 0 && endsOperand(previous) && startsOperand(token)) {
      const span = spanning(previous.span, token.span);
      if (!linesAdd) {
        const hint = token.kind === "number" || joined.every(({ kind }) => kind === "number") ? ` ${RAISED}` : "";
        refuse("syntax", `These two lines could be added or multiplied. Put + or * between them.${hint}`, span);
      }
      joined.push({ kind: "+", span: gap[0].span });
    } else {
      for (const mark of gap) if (mark.kind !== "line-break") joined.push(mark);
    }
    gap = [];
    depth += depthChange(token);
    joined.push(token);
  }
  return joined;
}

/** left − right, or just `left` when the right side is a written 0. */
export function difference(left: Tree, right: Tree): Tree {
  if (isWrittenZero(right)) return left;
  const span = { start: Math.min(left.span.start, right.span.start), end: Math.max(left.span.end, right.span.end) };
  return { kind: "sum", terms: [left, { kind: "negation", operand: right, span: right.span }], span };
}
