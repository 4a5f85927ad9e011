import { sortVariables } from "../../../algebra/monomial";
import { ask, refuse } from "../../refusal";
import type { OrbitSign } from "./orbit";

/** Consecutive letters or subscripts, as a, b, c and x₁, x₂, x₃ are. By custom, w or t may follow x, y, z. */
function isRun(names: readonly string[]): boolean {
  const rank = (name: string): number =>
    name.length === 1 ? name.charCodeAt(0) : Number(name.replace(/^\D+/, "")) + 1000 * name.charCodeAt(0);
  return names.join("") === "txyz" || names.every((name, i) => rank(name) === rank(names[0]) + i);
}

/** The longest run among the names, or all of them if they hold no run of three. */
export function likeliestCycle(names: readonly string[]): string[] {
  const sorted = sortVariables(names);
  const runs = sorted.map((_, i) => sorted.slice(i).filter((_, k, rest) => isRun(rest.slice(0, k + 1))));
  const longest = runs.reduce((best, run) => (run.length > best.length ? run : best), []);
  return longest.length < 3 || isRun(sorted) ? sorted : longest;
}

/**
 * What a cyclic sum in a claim runs over: the variables of its goal, and where those are fewer than three, of its
 * assumptions too. Asks where one of them may be a parameter, or one more may be meant.
 */
export function cycleOf(sign: OrbitSign, inGoal: readonly string[], inAssumptions: readonly string[]): string[] {
  const all = sortVariables([...inGoal, ...inAssumptions]);
  const own = inGoal.length < 3 ? all : sortVariables(inGoal);
  if (own.length === 0) refuse("syntax", "There are no variables to sum over.", sign.span);
  const likeliest = likeliestCycle(all);
  const isListed = own.length === 2 && own.every((name) => inAssumptions.includes(name));
  if (isRun(own) && (own.length > 2 || isListed) && likeliest.length <= own.length) return own;
  const following = (count: number): string[] =>
    Array.from({ length: count }, (_, i) => String.fromCharCode(own[0].charCodeAt(0) + i));
  const candidates = [likeliest, own, ...(own.length < 3 && /^[a-x]$/.test(own[0]) ? [following(3)] : [])].filter(
    ({ length }) => length > 1,
  );
  const command = sign.operation === "sum" ? "Σ" : "Π";
  const choices = candidates.map(
    (names) =>
      [
        `Over ${names.join(", ")}`,
        [{ span: sign.span, text: `${command}_{${sign.over}, ${names.join(", ")}} ` }],
      ] as const,
  );
  ask(
    `It is unclear which variables this ${sign.operation} runs over. Start the claim with f(a, b, c) = to name them.`,
    sign.span,
    Object.fromEntries(choices),
  );
}
