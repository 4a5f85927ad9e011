import {
  coneSummands,
  latexNotation,
  type Notation,
  quotientText,
  rightSummands,
  textNotation,
} from "../../export/notation";
import { joinSigned } from "../../syntax/print/text";
import { type Style, stylesFor } from "../rewrite";
import { verify } from "../verify";

import type { Finding } from "./finding";
import { finish } from "./finish";
import { keptPart } from "./kept";
import { failure, proofIn, type Setting, search, TOO_LONG } from "./search";

export function hint(setting: Setting): Finding {
  const { submission, claim, chain } = setting;
  const kept = keptPart(setting);
  const continued = kept && proofIn(search(setting, kept.rest));
  const goesOn = kept !== undefined && continued !== undefined && continued.multiplier === undefined;
  const solution = goesOn ? undefined : search(setting, claim);
  const proof = solution === undefined ? continued : proofIn(solution);
  if (proof === undefined) return solution === undefined ? TOO_LONG : failure(solution, setting);

  const [first, ...others] = rightSummands(proof, claim, textNotation(chain.variables));
  if (first === undefined) return finish(setting);
  const [latex] = rightSummands(proof, claim, latexNotation(chain.variables));
  const step = { kind: "hint", latex, left: others.length, restarts: kept !== undefined && !goesOn } as const;
  const multiplierIn = (notation: Notation): string[] | undefined =>
    proof.multiplier && coneSummands(proof.multiplier, claim, notation);
  const multiplier = multiplierIn(latexNotation(chain.variables));
  // The style is the one under which the whole proof reads back.
  const writers = goesOn
    ? kept.writers
    : (more: readonly string[]) => [
        (style: Style) => style(quotientText(more, multiplierIn(textNotation(chain.variables)))),
      ];
  for (const [i, write] of writers([first, ...others]).entries()) {
    const style = stylesFor(submission).find(
      (style) => verify({ ...submission, certificate: write(style) }).kind === "accepted",
    );
    if (style !== undefined)
      return { ...step, multiplier: multiplier && joinSigned(multiplier), certificate: writers([first])[i](style) };
  }
  return TOO_LONG;
}
