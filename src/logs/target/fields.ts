import { isOfProblem, type Leaf } from "../metadata";
import { type ProseTarget, targetWritten } from "./prose";

export const POLYNOMIAL_NAME = /^(?:(?:target|input)_?)?poly(?:nomial)?(?:_?(?:str|text|expr))?$/;

/** Names of fields that hold the target, the surest first. */
const FIELD_NAMES = [
  POLYNOMIAL_NAME,
  /^f$/,
  /^(?:target|problem|question|input)(?:_?expr(?:ession)?)?$|^expr(?:ession)?$/,
];

export function targetAmong(leaves: readonly Leaf[]): { leaf: Leaf; found: ProseTarget } | undefined {
  for (const pattern of FIELD_NAMES) {
    for (const leaf of leaves) {
      const found = pattern.test(leaf.name) ? targetWritten(String(leaf.value)) : undefined;
      if (found?.kind === "found") return { leaf, found };
    }
  }
  return undefined;
}

/** Whether a field's name and place leave no doubt that it states the problem. */
export function isSure(leaf: Leaf): boolean {
  return (POLYNOMIAL_NAME.test(leaf.name) || leaf.name === "f") && isOfProblem(leaf);
}
