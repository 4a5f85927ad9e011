import { type Claim, hasConstantSummand, type Proof } from "../proving/cone-proof";
import { polynomialLatex, variableLatex, widthOf } from "../syntax/print/latex";
import { joinSigned } from "../syntax/print/text";
import { coneSummands, latexNotation, rightSummands } from "./notation";

/** About what fits a line of an article, as `widthOf` counts. */
const LINE_WIDTH = 46;

/** A paragraph that states and proves the claim. It needs amsmath. Requires an accepted proof. */
export function latexExport(claim: Claim, proof: Proof, order: readonly string[]): string {
  const notation = latexNotation(order);
  const inline = (p: Claim["f"], relation: string): string => `$${polynomialLatex(p, order)} ${relation} 0$`;
  const assumptions = [
    ...claim.constraints.map((g) => inline(g, "\\ge")),
    ...claim.equalities.map((h) => inline(h, "=")),
  ];
  const name = ["f", "F", "P", "\\mathcal{F}"].find((candidate) => !order.includes(candidate));
  const factor = ["M", "N", "\\mathcal{M}"].find((candidate) => !order.includes(candidate));
  const variables = order.length > 0 ? ` for all real $${order.map(variableLatex).join(", ")}$` : "";
  const given = assumptions.length > 0 ? ` with ${assumptions.join(", ")}` : "";
  const right = rightSummands(proof, claim, notation);

  const reasons = [
    [...proof.cone, ...(proof.multiplier ?? [])].some(({ constraints }) => constraints.length > 0)
      ? "a positive multiple of a square, possibly times factors assumed nonnegative"
      : "a positive multiple of a square",
    ...(proof.ideal !== undefined ? ["a multiple of an expression assumed to vanish"] : []),
  ];
  const because = `Each summand on the right is ${reasons.join(", or ")}, so`;
  const opening = [
    "Let",
    display(`${name}`, [polynomialLatex(claim.f, order)]),
    `Then $${name} \\ge 0$${variables}${given}.`,
  ];
  if (proof.multiplier === undefined) {
    return lines(...opening, "Indeed, expanding shows that", display(`${name}`, right), `${because} $${name} \\ge 0$.`);
  }
  const elsewhere = hasConstantSummand(proof.multiplier)
    ? `Since $${factor}$ is a positive constant plus such summands, $${factor} > 0$, and so $${name} \\ge 0$.`
    : `Likewise $${factor} \\ge 0$, so $${name} \\ge 0$ wherever $${factor} \\ne 0$. Those points are dense in ${assumptions.length > 0 ? "the set considered, a polyhedron with nonempty interior" : "the whole space"}, and continuity gives the rest.`;
  return lines(
    ...opening,
    "Indeed, put",
    display(`${factor}`, coneSummands(proof.multiplier, claim, notation)),
    "Expanding shows that",
    display(`${factor} ${name}`, right),
    `${because} $${factor} ${name} \\ge 0$.`,
    elsewhere,
  );
}

function lines(...parts: readonly string[]): string {
  return `${parts.join("\n")}\n`;
}

/** A row breaks between summands, and inside one only when it alone is too wide. Plain brackets may span rows. */
function display(left: string, summands: readonly string[]): string {
  const signed = summands.map((summand, i) => (i === 0 ? summand : joinSigned(["", summand]).trim()));
  const pieces = signed.flatMap((summand) => (widthOf(summand) > LINE_WIDTH ? summand.split(/ (?=[+-] )/) : summand));
  const rows = [""];
  for (const piece of pieces.length > 0 ? pieces : ["0"]) {
    const row = rows[rows.length - 1];
    if (row !== "" && widthOf(row + piece) > LINE_WIDTH) rows.push("");
    rows[rows.length - 1] += ` ${piece.replaceAll("\\frac", "\\tfrac")}`;
  }
  return `\\begin{align*}\n  ${left} &=${rows.join(" \\\\\n  &\\quad")}.\n\\end{align*}`;
}
