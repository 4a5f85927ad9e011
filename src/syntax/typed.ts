import { sortVariables } from "../algebra/monomial";
import { wordsAsSigns } from "./given-words";
import { foldGlyphs } from "./glyphs";
import { labelOf, variableName, withoutArguments } from "./label";
import { requireWithin } from "./limits";
import { attempt, type Doubt, type Reading } from "./refusal";
import type { Token } from "./token";
import { typedTokens, type Vocabulary } from "./typed-tokens";
import { withoutWrapping } from "./wrapping";

/** One box of typed text, scanned. */
export interface Scan {
  /** The text after `foldGlyphs`. */
  readonly text: string;
  readonly tokens: readonly Token[];
  readonly doubts: readonly Doubt[];
  /** A leading `f =` was left out of the tokens. */
  readonly isLabelled: boolean;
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
  const [polynomial, certificate, given] = written.map((text, i) =>
    i < 2 ? withoutWrapping(foldGlyphs(text)) : foldGlyphs(text),
  );
  // In the assumptions, `s = a + b` is an equality and no label.
  const labels = [labelOf(polynomial), labelOf(certificate), undefined];
  const targetName = labels[0]?.name ?? "f";
  const texts = [polynomial, withoutArguments(certificate, targetName), wordsAsSigns(given)];
  const parameters = [...declaredByUser.flatMap((name) => variableName(foldGlyphs(name)) ?? [])];
  // Once the polynomial has listed its variables, a certificate can't add one and so change its cyclic sums.
  parameters.push(...(labels.find((label) => label?.parameters.length)?.parameters ?? []));
  const declared = [...new Set(parameters)];

  const scanAll = (vocabulary: Vocabulary, starts: readonly number[]): Reading<Scan>[] =>
    texts.map((text, i) =>
      attempt(() => {
        requireWithin("characters", text.length, { start: 0, end: text.length });
        return { text, isLabelled: starts[i] > 0, ...typedTokens(text, starts[i], vocabulary) };
      }),
    );

  const afterLabels = labels.map((label) => label?.end ?? 0);
  let boxes = scanAll({ declared, scientific: true }, afterLabels);
  const names = new Set(boxes.flatMap(namesOf));
  const scientific = ![...names, ...declared].some((name) => /^e\d*$/i.test(name));
  const isProduct = (name: string): boolean =>
    names.has(variableName(name) ?? name) ||
    [...name].every((letter) => names.has(letter) || (letter === targetName && name.length > 1));
  const starts = labels.map((label) => (label && (label.certain || !isProduct(label.name)) ? label.end : 0));
  if (!scientific || starts.some((start, i) => start !== afterLabels[i])) {
    boxes = scanAll({ declared, scientific }, starts);
  }

  const targetNames = namesOf(boxes[0]);
  // Σa² ≥ Σab names two variables, and "a, b, c ≥ 0" the third.
  const isShortCycle = hasOrbit(boxes[0]) && declared.length === 0 && new Set(targetNames).size < 3;
  const own = isShortCycle ? [...targetNames, ...namesOf(boxes[2])] : targetNames;
  const others = sortVariables(own.length > 0 ? own : [...names].filter((name) => name !== targetName));
  const variables = [...new Set([...declared, ...others])];
  return { boxes, variables, targetName };
}

function hasOrbit(scan: Reading<Scan>): boolean {
  return scan.ok && scan.value.tokens.some(({ kind }) => kind === "orbit");
}

function namesOf(scan: Reading<Scan>): string[] {
  const tokens = scan.ok ? scan.value.tokens : [];
  // The R of "x ∈ R" is no variable.
  return tokens.flatMap((token, i) => (token.kind === "name" && tokens[i - 1]?.kind !== "in" ? token.name : []));
}
