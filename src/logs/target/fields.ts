import type { Leaf } from "../metadata";
import { isStrictTarget } from "./prose";

export const POLYNOMIAL_NAME = /^(?:(?:target|input)_?)?poly(?:nomial)?(?:_?(?:str|text|expr))?$/;

/** Names of fields that hold the target, the surest first. */
const FIELD_NAMES = [
  POLYNOMIAL_NAME,
  /^f$/,
  /^(?:target|problem|question|input)(?:_?expr(?:ession)?)?$|^expr(?:ession)?$/,
];

export function targetAmong(leaves: readonly Leaf[]): Leaf | undefined {
  for (const pattern of FIELD_NAMES) {
    const leaf = leaves.find(({ name, value }) => pattern.test(name) && isStrictTarget(String(value)));
    if (leaf !== undefined) return leaf;
  }
  return undefined;
}

/** The row itself, or where harnesses keep what a problem came with. */
const PROBLEM_PATH = /^(?:(?:meta(?:data)?|(?:extra_)?info|problem|task|input)\.)*[^.]+$/;

/** Whether a field's name and place leave no doubt that it states the problem. */
export function isSure({ name, path }: Leaf): boolean {
  return (POLYNOMIAL_NAME.test(name) || name === "f") && PROBLEM_PATH.test(path);
}
