import { sortVariables } from "../algebra/monomial";
import { withoutConnectives } from "./assumptions";
import { foldGlyphs } from "./glyphs";
import { labelOf, variableName, withoutArguments } from "./label";
import { requireWithin } from "./limits";
import { attempt, type Doubt, type Reading } from "./refusal";
import type { Token } from "./token";
import { typedTokens, type Vocabulary } from "./typed-tokens";

/** One box of typed text, scanned. */
export interface Scan {
  /** The text after `foldGlyphs`. */
  readonly text: string;
  readonly tokens: readonly Token[];
  readonly doubts: readonly Doubt[];
}

export interface Scans {
  readonly boxes: readonly Reading<Scan>[];
  /** The first box's variables: as declared, then the others alphabetically. Cyclic sums run over these. */
  readonly variables: readonly string[];
  /** What the certificate may call the polynomial, as in `2f = …`. */
  readonly targetName: string;
}

/**
 * Scans the polynomial, the certificate and the assumptions. They can't be read one by one: a label in one
 * declares variables for all, and a variable e in any of them changes what 4e+1 means.
 */
export function scanTogether(
  written: readonly [string, string, string],
  declaredByUser: readonly string[] = [],
): Scans {
  const [polynomial, certificate, given] = written.map(foldGlyphs);
  // In the assumptions, `s = a + b` is an equality and no label.
  const labels = [labelOf(polynomial), labelOf(certificate), undefined];
  const targetName = labels[0]?.name ?? "f";
  const texts = [polynomial, withoutArguments(certificate, targetName), withoutConnectives(given)];
  const parameters = [...declaredByUser.flatMap((name) => variableName(foldGlyphs(name)) ?? [])];
  for (const label of labels) parameters.push(...(label?.parameters ?? []));
  const declared = [...new Set(parameters)];

  const scanAll = (vocabulary: Vocabulary, starts: readonly number[]): Reading<Scan>[] =>
    texts.map((text, i) =>
      attempt(() => {
        requireWithin("characters", text.length, { start: 0, end: text.length });
        return { text, ...typedTokens(text, starts[i], vocabulary) };
      }),
    );

  const afterLabels = labels.map((label) => label?.end ?? 0);
  let boxes = scanAll({ declared, scientific: true }, afterLabels);
  const names = new Set(boxes.flatMap(namesOf));
  const scientific = ![...names, ...declared].some((name) => /^e\d*$/.test(name));
  const isProduct = (name: string): boolean =>
    names.has(name) || [...name].every((letter) => names.has(letter) || (letter === targetName && name.length > 1));
  const starts = labels.map((label) => (label && (label.certain || !isProduct(label.name)) ? label.end : 0));
  if (!scientific || starts.some((start, i) => start !== afterLabels[i])) {
    boxes = scanAll({ declared, scientific }, starts);
  }

  const targetNames = namesOf(boxes[0]);
  const variables = [
    ...new Set([
      ...declared,
      ...sortVariables(targetNames.length > 0 ? targetNames : [...names].filter((name) => name !== targetName)),
    ]),
  ];
  return { boxes, variables, targetName };
}

function namesOf(scan: Reading<Scan>): string[] {
  return scan.ok ? scan.value.tokens.flatMap((token) => (token.kind === "name" ? token.name : [])) : [];
}
