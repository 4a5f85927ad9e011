import type { Episode, Json } from "../episode/episode";

export type Scalar = string | number | boolean;

/** One scalar of an episode's metadata. */
export interface Leaf {
  /** Dotted, as in "metadata.polynomial". */
  readonly path: string;
  /** The path's last part, in lower case. */
  readonly name: string;
  readonly value: Scalar;
}

const DEEPEST = 4;

/** Shallowest first. Lists are left out. */
export function leavesOf(metadata: Episode["metadata"]): Leaf[] {
  const leaves: Leaf[] = [];
  let level: [prefix: string, fields: { readonly [key: string]: Json }][] = [["", metadata]];
  for (let depth = 0; depth < DEEPEST; depth++) {
    const next: typeof level = [];
    for (const [prefix, fields] of level) {
      for (const [key, value] of Object.entries(fields)) {
        if (typeof value !== "object") leaves.push({ path: prefix + key, name: key.toLowerCase(), value });
        else if (value !== null && !Array.isArray(value)) next.push([`${prefix}${key}.`, value]);
      }
    }
    level = next;
  }
  return leaves;
}

const HIDDEN_SQUARES = /^(?:m|(?:hidden_?|n_?|num_?|number_of_)?squares|squares?_count)$/;

/** The row itself, or where harnesses keep what a problem came with. Anything else may describe the player's answer. */
const PROBLEM_PATH = /^(?:(?:meta(?:data)?|(?:extra_)?info|problem|task|input|doc|strata|data)\.)*[^.]+$/;

export function isOfProblem({ path }: Leaf): boolean {
  return PROBLEM_PATH.test(path);
}

export function hiddenSquares(leaves: readonly Leaf[]): number | undefined {
  return wholeNumberAmong(leaves, HIDDEN_SQUARES);
}

export function trainingStep(leaves: readonly Leaf[]): number | undefined {
  return wholeNumberAmong(leaves, /^(?:(?:global|train(?:ing)?|checkpoint)_)?step$/);
}

function wholeNumberAmong(leaves: readonly Leaf[], names: RegExp): number | undefined {
  const leaf = leaves.find(
    (each) => names.test(each.name) && /^\d{1,9}$/.test(String(each.value)) && isOfProblem(each),
  );
  return leaf && Number(leaf.value);
}
