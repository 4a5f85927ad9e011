import { sortVariables } from "../../algebra/monomial";
import { requireWithin } from "../limits";
import { attempt, type Doubt, type Reading } from "../refusal";
import type { Token } from "../token";
import { doubtsAboutTokens } from "./doubtful-tokens";
import { wordsAsSigns } from "./given-words";
import { foldGlyphs } from "./glyphs";
import { factorsOf, type Label, labelOf, variableName, withoutArguments } from "./label";
import type { Cycle } from "./orbit";
import { requireUnstacked } from "./stacked";
import { typedTokens, type Vocabulary } from "./tokens";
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
  /** The first box's variables: as declared, then the others alphabetically. */
  readonly variables: readonly string[];
  readonly cycle: Cycle;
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
        requireUnstacked(text);
        return { text, isLabelled: starts[i] > 0, ...typedTokens(text, starts[i], vocabulary) };
      }),
    );

  const afterLabels = labels.map((label) => label?.end ?? 0);
  let boxes = scanAll({ declared, scientific: true }, afterLabels);
  const scientific = ![...boxes.flatMap(namesOf), ...declared].some((name) => /^e\d*$/i.test(name));
  // The p of `2p = …` in the certificate is the polynomial, and no variable.
  const names = new Set(boxes.flatMap((box, i) => namesOf(box).filter((name) => i !== 1 || name !== targetName)));
  const isProduct = (label: Label): boolean => {
    const factors = factorsOf(label);
    const isKnown = (name: string): boolean => names.has(name) || (name === targetName && factors.length > 1);
    return names.has(label.name) || (factors.length > 0 && factors.every(isKnown));
  };
  const starts = labels.map((label) => (label && (label.certain || !isProduct(label)) ? label.end : 0));
  if (!scientific || starts.some((start, i) => start !== afterLabels[i])) {
    boxes = scanAll({ declared, scientific }, starts);
  }

  const targetNames = namesOf(boxes[0]);
  // Σa² ≥ Σab names two variables, and "a, b, c ≥ 0" the third.
  const isShortCycle = hasOrbit(boxes[0]) && declared.length === 0 && targetNames.length < 3;
  const own = isShortCycle ? [...targetNames, ...namesOf(boxes[2])] : targetNames;
  const others = sortVariables(own.length > 0 ? own : [...names].filter((name) => name !== targetName));
  const variables = [...new Set([...declared, ...others])];
  const withDoubts = (scan: Scan, i: number): Scan => {
    const label = scan.isLabelled ? labels[i] : undefined;
    const doubts = [...doubtAboutLabel(label, names), ...doubtsAboutTokens(scan.tokens, scan.text, names, declared)];
    return { ...scan, doubts: [...scan.doubts, ...doubts] };
  };
  return {
    boxes: boxes.map((box, i) => (box.ok ? { ...box, value: withDoubts(box.value, i) } : box)),
    variables,
    cycle: cycleOf(declared, variables, namesOf(boxes[2])),
    targetName,
  };
}

/** In `ab = a² + 1`, the name of the polynomial could also be the left side of an equation. */
function doubtAboutLabel(label: Label | undefined, names: ReadonlySet<string>): Doubt[] {
  if (label === undefined || label.certain) return [];
  const factors = factorsOf(label);
  if (factors.length > 2 || !factors.some((name) => names.has(name))) return [];
  const message = `${label.name} is read as the name of what follows, not as a product.`;
  return [{ message, span: { start: 0, end: label.end } }];
}

/** Beside f(a, b, c), another letter is a parameter. With no such list, the k of a, b, k may well be one. */
function cycleOf(declared: readonly string[], variables: readonly string[], assumed: readonly string[]): Cycle {
  if (declared.length > 1) return { variables: declared, isGuessed: false };
  const rank = (name: string): number => (name.length === 1 ? name.charCodeAt(0) : Number(name.replace(/^\D+/, "")));
  const isRun = (list: readonly string[]): boolean => list.every((name, i) => rank(name) === rank(list[0]) + i);
  const runGoesOn = assumed.some((name) => isRun([...variables, name]));
  return { variables, isGuessed: variables.length < 3 || !isRun(variables) || runGoesOn };
}

function hasOrbit(scan: Reading<Scan>): boolean {
  return scan.ok && scan.value.tokens.some(({ kind }) => kind === "orbit");
}

function namesOf(scan: Reading<Scan>): string[] {
  const names = new Set<string>();
  const tokens = scan.ok ? scan.value.tokens : [];
  tokens.forEach((token, i) => {
    // The R of "x ∈ R" is no variable.
    if (token.kind === "name" && (i === 0 || tokens[i - 1].kind !== "in")) names.add(token.name);
  });
  return [...names];
}
