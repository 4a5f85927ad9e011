import { GT, LT } from "../../../kernel/signs";
import { signsOfValue } from "../../../kernel/values";
import { polynomialOf } from "../../evaluate";
import { requireWithin } from "../../limits";
import { refuse } from "../../refusal";
import type { Comparison, Relation } from "../../tree";
import { difference, hasVariable, namesIn, spanOf, type Tree } from "../../tree";

/** groups[0] relations[0] groups[1] …, where a group such as `a, b, c` stands for each of its members. */
export interface Clause {
  readonly groups: Tree[][];
  readonly relations: Relation[];
  /** In place of relations: what `∈ [0, 1]` or "positive" says of the one group. */
  readonly saying?: (members: readonly Tree[]) => Comparison[];
}

/**
 * Decides which commas list members of a group and which part two assumptions. To assume more than was meant could
 * verify a false claim, so a list is formed only where that is the convention, and is otherwise refused.
 */
export function joinLists(clauses: readonly Clause[]): Clause[] {
  const joined: Clause[] = [];
  const loose: Tree[] = [];
  for (const clause of clauses) {
    const previous = joined.at(-1);
    if (clause.relations.length === 0 && clause.saying === undefined) {
      loose.push(...clause.groups[0]);
      if (isConstant(clause.groups[0])) refuse("syntax", "A number alone is no assumption.", spanOf(clause.groups[0]));
      requireWithin("assumptions", loose.length, spanOf(loose));
    } else if (previous !== undefined && isSandwich(previous, clause)) {
      const members = [...previous.groups[1], ...loose.splice(0), ...clause.groups[0]];
      previous.groups.splice(1, 1, members, clause.groups[1]);
      previous.relations.push(...clause.relations);
    } else {
      if (loose.length > 0) placeBetween(previous, loose.splice(0), clause);
      joined.push(clause);
    }
  }
  if (loose.length > 0) append(joined.at(-1), loose);
  return joined;
}

/** `0 ≤ a` then `b ≤ 1`, which by convention lists a and b. Not so `a + b ≥ c, a ≥ 0`, nor `0 ≤ a, b ≤ 0`. */
function isSandwich(left: Clause, right: Clause): boolean {
  if (left.relations.length !== 1 || right.relations.length !== 1) return false;
  const [direction] = left.relations[0];
  if (direction === "=" || direction === "!" || !right.relations[0].startsWith(direction)) return false;
  const [[from, first], [last, to]] = [left.groups, right.groups];
  if (!(isConstant(from) && isVariable(first) && isVariable(last) && isConstant(to))) return false;
  const rise = polynomialOf(difference(to[0], from[0]), []);
  return signsOfValue(rise) === (direction === "<" ? GT : LT);
}

/** Gives what stands alone between two clauses to the one that it belongs to. */
function placeBetween(previous: Clause | undefined, loose: readonly Tree[], next: Clause): void {
  const [first] = next.groups;
  const span = spanOf(loose);
  if (isConstant(first)) append(previous, loose);
  else if (
    takesMore(previous, loose.slice(0, 1)) &&
    (isVariable(previous.groups[previous.relations.length]) || !isVariable(loose))
  ) {
    // In `0 ≤ a, b, a + b = 1` the list of variables ends where a formula starts.
    if (isVariable(loose) && !isVariable(first) && isConstant(previous.groups[0])) append(previous, loose);
    else refuse("syntax", "This could belong to either assumption. Part the two with a ;.", span);
  } else {
    // `a, b, a + b = 1` only introduces a and b.
    if (next.relations[0] === "=" && !isVariable([...loose, ...first])) refuseLoose(loose);
    first.unshift(...loose);
  }
}

/** As in `0 ≤ a, b`, `0 ≤ a, a + b` and `a ≥ b, c`. In `a + b ≥ c, a`, a variable that comes again starts afresh. */
function takesMore(clause: Clause | undefined, loose: readonly Tree[]): clause is Clause {
  if (clause === undefined || clause.saying !== undefined || clause.relations.at(-1) === "=") return false;
  const last = clause.groups[clause.relations.length];
  if (isConstant(clause.groups[0])) return !isConstant(last);
  const isNew = (tree: Tree): boolean =>
    tree.kind === "variable" && !clause.groups.flat().some((side) => namesIn(side).has(tree.name));
  return isVariable(last) && loose.every(isNew);
}

function append(clause: Clause | undefined, loose: readonly Tree[]): void {
  if (!takesMore(clause, loose)) refuseLoose(loose);
  clause.groups[clause.relations.length].push(...loose);
}

function refuseLoose(loose: readonly Tree[]): never {
  refuse("syntax", "This is no assumption. Write it with ≥, ≤ or =, as in a, b ≥ 0.", spanOf(loose));
}

function isVariable(group: readonly Tree[]): boolean {
  return group.every(({ kind }) => kind === "variable");
}

function isConstant(group: readonly Tree[]): boolean {
  return !group.some(hasVariable);
}
