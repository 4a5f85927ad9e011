import * as P from "../algebra/polynomial";
import * as Q from "../algebra/rational";
import type { Theorem } from "../kernel/theorem";
import { certificateTree, usesContinuity } from "../proving/derivation";
import type { Step } from "../proving/verdict";
import { scaledLatex, variableLatex, widthOf } from "../syntax/print/latex";
import { bareLatex, comparisonLatex, factorLatex, relationLatex } from "../syntax/print/tree-latex";
import { type Comparison, isWrittenZero, type Tree } from "../syntax/tree";
import { descending, gapOf } from "../syntax/typed/expression/comparison";
import type { Accepted } from "./formats";

/** About what fits a line of an article, as `widthOf` counts. */
const LINE_WIDTH = 46;

const inline = (comparisons: readonly Comparison[]): string =>
  comparisons.map((each) => `$${comparisonLatex(each, Infinity)}$`).join(", ");

const OPENINGS: Partial<Record<Step["kind"], string>> = {
  suffices: "It suffices to show that",
  wlog: "Without loss of generality,",
  let: "Let",
  definition: "Let",
};

/** The claim as it was typed, and its proof step by step, with what was filled in. It needs amsmath. */
export function latexExport({ claim: { statement, domain }, steps, identity, proved }: Accepted): string {
  const { goals, assumptions, variables } = statement;
  const conditions = [
    ...(variables.length > 0 ? [`For all real $${variables.map(variableLatex).join(", ")}$`] : ["We have"]),
    ...(assumptions.length > 0 ? [`with ${inline(assumptions)}`] : []),
    ...(domain.length > 0 ? ["wherever the expressions are defined"] : []),
  ];
  const stated = display(
    [goals[0].left, ...goals.map(({ right }) => right)].map(whole),
    goals.map(({ relation }) => relationLatex(relation)),
    ".",
  );
  const paragraphs = [`\\paragraph{Claim.} ${conditions.join(" ")},\n${stated}`, "\\paragraph{Proof.}"];
  const isNamed = steps.some(({ comparisons }) =>
    comparisons.some((each) => /(?<![\\a-z])f(?![a-z])/.test(comparisonLatex(each))),
  );
  if (isNamed && !variables.includes("f"))
    paragraphs.push(
      `Let $f$ be the ${isWrittenZero(descending(goals[0]).right) ? "expression" : "larger side minus the smaller"}.`,
    );

  const shown = new Set<Theorem>();
  steps.forEach((step, i) => {
    const { kind, comparisons, status } = step;
    if (kind === "case")
      paragraphs.push(`\n\\emph{${comparisons.length > 0 ? `Case ${inline(comparisons)}` : "Otherwise"}.}`);
    else if (OPENINGS[kind] !== undefined) paragraphs.push(`${OPENINGS[kind]} ${inline(comparisons)}.`);
    else if (kind === "conclusion" && identity !== undefined)
      paragraphs.push(
        `No summand of the last expression is negative${assumptions.length > 0 ? " under the assumptions" : ""}.`,
      );
    else if (kind !== "remark" && !step.continues) {
      const end = steps.findIndex((other, k) => k > i && !other.continues);
      const links = steps.slice(i, end < 0 ? undefined : end).map((each) => each.comparisons[0]);
      paragraphs.push(
        `${i === 0 ? "We have" : "Then"}\n${display(
          [links[0].left, ...links.map(({ right }) => right)].map(whole),
          links.map(({ relation }) => relationLatex(relation)),
          ".",
        )}`,
      );
    }
    if (
      status.kind !== "holds" ||
      status.theorem === undefined ||
      comparisons[0].relation === "=" ||
      P.isZero(status.theorem.polynomial)
    )
      return;
    if (status.method === "search") {
      paragraphs.push(
        `For ${inline(comparisons)}, the difference is\n${display(["", whole(certificateTree(status.theorem, variables, shown))], [""], ".")}`,
      );
    } else if (status.method !== "form" && status.method !== "parts" && status.method !== "earlier steps") {
      paragraphs.push(
        `Here ${inline(comparisons)} holds by ${status.method?.replace("–", "--").replace("ö", '\\"o')}.`,
      );
    }
    shown.add(status.theorem);
  });
  if (steps.length === 0 && identity !== undefined) {
    const summands = identity.summands.map(({ tree, scale }) =>
      Q.isOne(scale) ? whole(tree) : scaledLatex(scale, factorLatex(tree, Infinity)),
    );
    paragraphs.push(
      `Expanding shows that\n${display([whole(gapOf(goals[0])), summands.join(" + ") || "0"], ["="], ",")}`,
      "and no summand on the right is negative.",
    );
  }
  if (usesContinuity(proved.theorems))
    paragraphs.push(
      "The points where a denominator or multiplier of this proof vanishes are limits of others, so continuity covers them.",
    );
  return `${paragraphs.join("\n")}\nThis proves the claim.\n`;
}

function whole(tree: Tree): string {
  return bareLatex(tree, Infinity);
}

/** Cuts before each + or − outside braces, and with `isOuter` outside brackets too. */
function pieces(latex: string, isOuter: boolean): string[] {
  const parts = [""];
  let [braces, brackets] = [0, 0];
  for (const token of latex.match(/\\left\||\\right\|| [+-] |[\s\S]/g) ?? []) {
    braces += token === "{" || token === "\\left|" ? 1 : token === "}" || token === "\\right|" ? -1 : 0;
    brackets += token === "(" ? 1 : token === ")" ? -1 : 0;
    if (/^ [+-] $/.test(token) && braces === 0 && (brackets === 0 || !isOuter)) parts.push("");
    parts[parts.length - 1] += token;
  }
  return parts;
}

/** A row breaks between summands, and inside one only when it alone is too wide. Plain brackets may span rows. */
function display(sides: readonly string[], relations: readonly string[], mark: string): string {
  const broken = (side: string): string => {
    const rows = [""];
    for (const piece of pieces(side, true).flatMap((summand) =>
      widthOf(summand) > LINE_WIDTH ? pieces(summand, false) : summand,
    )) {
      if (rows[rows.length - 1] !== "" && widthOf(rows[rows.length - 1] + piece) > LINE_WIDTH) rows.push("");
      rows[rows.length - 1] += piece;
    }
    return rows.join(" \\\\\n  &\\quad");
  };
  const [first, ...rest] = sides;
  const start = widthOf(first) > LINE_WIDTH / 3 ? `&${broken(first)} \\\\\n  ` : `${first} `;
  return `\\begin{align*}\n  ${start}${rest.map((side, i) => `&${relations[i]} ${broken(side)}`).join(" \\\\\n  ")}${mark}\n\\end{align*}`;
}
