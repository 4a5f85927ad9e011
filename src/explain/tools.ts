import { divide } from "../algebra/division";
import { extendedGcd } from "../algebra/euclid";
import type { Polynomial } from "../algebra/polynomial";
import * as P from "../algebra/polynomial";
import { elementaryBasis, symmetricReduction } from "../algebra/symmetric";
import { answerOf, splitOrder, type ToolCall } from "../harness/tool-schemas";
import { applyTool } from "../harness/tools";
import { readClaim } from "../proving/claim";
import type { Place, Submission } from "../proving/verdict";
import { rearranged } from "../proving/verify";
import { variableLatex } from "../syntax/print/latex";
import { polynomialText } from "../syntax/print/text";
import { treeLatex } from "../syntax/print/tree-latex";
import type { Reading } from "../syntax/refusal";
import { evaluate, parseStrict } from "../syntax/strict/read";
import type { Tree } from "../syntax/tree";
import { gapOf } from "../syntax/typed/expression/comparison";
import { readTypedCertificate, readTypedExpression } from "../syntax/typed/formula";
import { variableName } from "../syntax/typed/statement/statement";
import { foldGlyphs } from "../syntax/typed/tokens/glyphs";
import { hornerText } from "../tasks/horner";
import { replaceSelection } from "./replace";
import { stylesFor } from "./rewrite";
import type { Shown } from "./shown";

export type ToolChoice = "expand" | "collect" | "reorder" | "factor" | "horner" | "symmetric" | "divide" | "gcd";

export interface ToolRequest {
  readonly tool: ToolChoice;
  readonly submission: Submission;
  /** The text to work on in place of f. It is read with the submission's dialect and variables. */
  readonly selection?: Place;
  /** Variable names, as typed. Empty means the polynomial's own, in order. */
  readonly order: string;
  /** The second polynomial of a division or a gcd. */
  readonly other: string;
}

interface Refused {
  readonly kind: "refused";
  readonly message: string;
}

export type ToolOutput =
  | Refused
  | {
      readonly kind: "done";
      /** LaTeX of what was worked on. */
      readonly input: string;
      /** `name` is LaTeX, for a result in several parts. */
      readonly parts: readonly (Shown & { readonly name?: string })[];
      readonly note?: string;
      /** The selection's whole box with the result in its place, where that keeps the box's value. */
      readonly replaced?: string;
    };

/** Strict text for each part of a result. With `same`, its one part equals the input. */
type Computed = Refused | { kind: "computed"; parts: { name?: string; text: string }[]; same?: true; note?: string };

const refused = (message: string): Refused => ({ kind: "refused", message });

export function applyCheckTool({ tool, submission, selection, order, other }: ToolRequest): ToolOutput {
  const reading = readClaim(rearranged(submission));
  const statement = reading.ok ? reading.value.statement : undefined;
  const variables = statement?.variables ?? [];
  // A selection is read as a certificate is: in the claim's variables, and with its lines added.
  const read = (text: string): Reading<Tree> =>
    submission.strict ? parseStrict(text) : readTypedCertificate(text, statement ?? variables);
  const selected = selection && (submission[selection.box] ?? "").slice(selection.span.start, selection.span.end);
  if (selected !== undefined && /[=≥≤<>]/.test(selected.replace(/^\s*&?=|(?:≥|>=) ?0\s*$/g, "")))
    return refused("Select one expression, with no = or ≥ inside it.");
  const tree: Reading<Tree> =
    selected !== undefined
      ? read(selected.replace(/[\s+]+$/, ""))
      : reading.ok
        ? { ok: true, value: gapOf(reading.value.statement.goals[0]) }
        : reading;
  const value = tree.ok ? evaluate(tree.value) : tree;
  if (!tree.ok || !value.ok)
    return refused(
      value.ok
        ? ""
        : `${value.refusal.message}${value.refusal.reason === "not-polynomial" ? " The tools take polynomials." : ""}`,
    );
  const p = value.value;

  const listed = splitOrder(foldGlyphs(order)).map((name) => variableName(name) ?? name);
  const second = (): Polynomial | Refused => {
    if (other.trim() === "") return refused("Type the second polynomial, g.");
    const written = read(other);
    const g = written.ok ? evaluate(written.value) : written;
    return g.ok ? g.value : refused(`In g: ${g.refusal.message}`);
  };
  const own = [...new Set([...variables, ...p.variables])].filter((name) => p.variables.includes(name));
  const computed = compute(tool, p, listed.length > 0 ? [...new Set(listed)] : own, second);
  if (computed.kind === "refused") return computed;

  const style = stylesFor(submission).at(-1) ?? String;
  const parts = computed.parts.map(({ name, text }) => {
    const result = readTypedExpression(text, own);
    return { name, text: style(text), latex: result.ok ? treeLatex(result.value) : "\\text{too long to typeset}" };
  });
  return {
    kind: "done",
    input: treeLatex(tree.value),
    parts,
    note: computed.note,
    replaced: computed.same && selection && replaceSelection(submission, selection, computed.parts[0].text),
  };
}

function compute(
  tool: ToolChoice,
  p: Polynomial,
  order: readonly string[],
  second: () => Polynomial | Refused,
): Computed {
  const viaPaperTool = (call: ToolCall, note?: string): Computed => {
    const result = applyTool(call, p);
    return result.status === "error"
      ? refused(result.message)
      : { kind: "computed", parts: [{ text: answerOf(result) }], same: true, note };
  };
  const named = (parts: Record<string, Polynomial>, note: string): Computed => ({
    kind: "computed",
    parts: Object.entries(parts).map(([name, value]) => ({ name, text: polynomialText(value, order) })),
    note,
  });

  switch (tool) {
    case "expand":
      return viaPaperTool({ name: "expand_polynomial", expression: "" });
    case "collect":
      return viaPaperTool({ name: "collect_terms", expression: "", variable: order[0] });
    case "reorder":
      return viaPaperTool({ name: "reorder_polynomial", expression: "", order });
    case "factor":
      return viaPaperTool(
        { name: "factorize_polynomial", expression: "" },
        "No factor splits further over the rationals.",
      );
    case "horner":
      return { kind: "computed", parts: [{ text: hornerText(p, order) }], same: true };
    case "symmetric": {
      const reduced = symmetricReduction(p, order);
      if (reduced === undefined) return refused(`This is not a symmetric polynomial in ${order.join(", ")}.`);
      const basis = [...elementaryBasis(order, P.degree(p))].filter(([name]) => reduced.variables.includes(name));
      const definitions = basis.map(([name, value]) => ({
        name: variableLatex(name),
        text: polynomialText(value, order),
      }));
      return { kind: "computed", parts: [{ text: polynomialText(reduced) }, ...definitions] };
    }
    case "divide": {
      const g = second();
      if ("kind" in g) return g;
      if (P.isZero(g)) return refused("The divisor is zero.");
      const { quotient, remainder } = divide(p, g, order);
      return named({ q: quotient, r: remainder }, "It equals q·g + r, and g’s leading term divides no term of r.");
    }
    case "gcd": {
      const g = second();
      if ("kind" in g) return g;
      if (P.variablesOf([p, g]).length > 1)
        return refused("The extended gcd takes polynomials in one and the same variable.");
      return named({ ...extendedGcd(p, g) }, "d is the monic gcd, and d = a·f + b·g.");
    }
  }
}
