import * as Q from "../algebra/rational";
import type { Summand } from "../proving/certificate/summands";
import type { ReadClaim } from "../proving/claim";
import type { Identity, Submission } from "../proving/verdict";
import type { Style } from "../syntax/print/style";
import { joinSigned } from "../syntax/print/text";
import { treeText } from "../syntax/print/tree-text";
import { scaledTree } from "../syntax/print/trees";
import { applyEdits, type Edit } from "../syntax/refusal";
import { firstVerified, type Rewrite } from "./rewrite";

/** A submission whose proof is one identity, which fails. */
export interface Failing {
  readonly submission: Submission;
  readonly claim: ReadClaim;
  readonly identity: Identity;
}

function writtenOut({ tree, scale }: Summand<unknown>): string {
  return treeText(Q.isOne(scale) ? tree : scaledTree(scale, [tree]));
}

/**
 * The certificate with some summands replaced or, for "", removed, and others added. It changes as little as it can:
 * those summands alone; or, where they share a factor or a cyclic sum, the last side. A derivation before it stays.
 */
export function withSummands(
  { submission, identity }: Failing,
  changes: ReadonlyMap<number, string>,
  added: readonly string[] = [],
): Rewrite | undefined {
  const { box, summands, tree, divisor } = identity;
  const text = submission[box] ?? "";
  const inPlace = (style: Style): Edit[] => [
    ...[...changes].map(([index, replacement]): Edit => {
      const { start, end } = summands[index].tree.span;
      // The sign before a summand is written anew, so that no "+ +" comes of it.
      const from = text.slice(0, start).replace(/(?:\s*\+)?\s*$/, "").length;
      const isFirst = start === tree.span.start;
      if (isFirst && replacement === "")
        return { span: { start, end: end + (/^\s*\+?\s*/.exec(text.slice(end))?.[0].length ?? 0) }, text: "" };
      const lead = text
        .slice(from, start)
        .replace(/\+\s*$/, "")
        .replace(/^$/, " ");
      return isFirst
        ? { span: { start, end }, text: style(replacement) }
        : { span: { start: from, end }, text: replacement === "" ? "" : `${lead}+ ${style(replacement)}` };
    }),
    ...added.map((summand) => ({ span: { start: tree.span.end, end: tree.span.end }, text: ` + ${style(summand)}` })),
  ];
  const all = joinSigned(
    [...summands.map((summand, i) => changes.get(i) ?? writtenOut(summand)), ...added].filter((each) => each !== ""),
  );
  const whole = divisor === undefined ? all : `(${all})/(${treeText(divisor)})`;
  return firstVerified(submission, [
    (style) => ({ [box]: applyEdits(text, inPlace(style)) }),
    (style) => ({ [box]: applyEdits(text, [{ span: tree.span, text: style(whole) }]) }),
  ]);
}
