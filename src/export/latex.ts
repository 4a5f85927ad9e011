import { type Claim, hasConstantSummand, type Proof } from "../certificate/proof";
import { polynomialLatex, variableLatex } from "../syntax/latex";
import { joinSigned } from "../syntax/text";
import { coneSummands, latexNotation, rightSummands } from "./notation";

/** About what fits a line of an article, in characters of source. */
const LINE_LENGTH = 95;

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
  const right = joinSigned(rightSummands(proof, claim, notation));

  const reasons = [
    [...proof.cone, ...(proof.multiplier ?? [])].some(({ constraints }) => constraints.length > 0)
      ? "a positive multiple of a square, possibly times factors assumed nonnegative"
      : "a positive multiple of a square",
    ...(proof.ideal !== undefined ? ["a multiple of an expression assumed to vanish"] : []),
  ];
  const because = `Each summand on the right is ${reasons.join(", or ")}, so`;
  const opening = [
    "Let",
    display(`${name}`, polynomialLatex(claim.f, order)),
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
    display(`${factor}`, joinSigned(coneSummands(proof.multiplier, claim, notation))),
    "Expanding shows that",
    display(`${factor} ${name}`, right),
    `${because} $${factor} ${name} \\ge 0$.`,
    elsewhere,
  );
}

function lines(...parts: readonly string[]): string {
  return `${parts.join("\n")}\n`;
}

/** Plain brackets may span rows, so a row can break at any + or − outside braces. */
function display(left: string, right: string): string {
  const rows = [""];
  for (const piece of right.split(/ (?=[+-] )/)) {
    if (rows[rows.length - 1].length + piece.length > LINE_LENGTH && rows[rows.length - 1] !== "") rows.push("");
    rows[rows.length - 1] += ` ${piece}`;
  }
  return `\\begin{align*}\n  ${left} &=${rows.join(" \\\\\n  &\\quad")}.\n\\end{align*}`;
}
