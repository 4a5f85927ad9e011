import { readClaim } from "../proving/claim";
import type { Submission } from "../proving/verdict";
import { rearranged } from "../proving/verify";
import { bareLatex, comparisonLatex, relationLatex } from "../syntax/print/tree-latex";
import { attempt } from "../syntax/refusal";
import { parseStrict } from "../syntax/strict/read";
import { namesIn, type Tree, withoutBrackets } from "../syntax/tree";
import { type Chain, gapOf } from "../syntax/typed/expression/comparison";
import { readProof } from "../syntax/typed/proof/proof";
import type { Statement } from "../syntax/typed/statement/statement";
import { safeNames } from "./elementary/renaming";
import { importsFor, python, pythonComparison } from "./python";

/** The boxes as they were read, right or wrong, in another notation. Undefined when the claim can't be read. */
export function transcribe(written: Submission, language: "latex" | "sympy"): string | undefined {
  const submission = rearranged(written);
  const claim = readClaim(submission);
  if (!claim.ok) return undefined;
  const { statement } = claim.value;
  const { goals, assumptions, variables } = statement;
  const [f, chains] = [gapOf(goals[0]), chainsOf(submission, statement)];
  if (language === "latex") {
    const given =
      assumptions.length > 0
        ? ` \\quad \\text{for } ${assumptions.map((each) => comparisonLatex(each, Infinity)).join(",\\; ")}`
        : "";
    const rows = chains.map(({ sides, relations }) =>
      (sides.length === 1 ? [f, ...sides] : sides)
        .map((side, i) => (i === 0 ? "" : `${relationLatex(relations[i - 1] ?? "=")} `) + bareLatex(side, Infinity))
        .join(" "),
    );
    return [goals.map((goal) => comparisonLatex(goal, Infinity)).join(",\\; ") + given, ...rows].join(" \\\\\n");
  }

  const certificate = chains
    .at(-1)
    ?.sides.findLast((side, i, sides) => side.kind !== "number" || i === 0 || sides.length === 1);
  const names = safeNames([...variables, ...namesIn(certificate ?? f)]);
  const symbols = [...names.values()];
  const write = (tree: Tree): string => python(withoutBrackets(tree), names);
  const script = [
    ...(symbols.length > 0 ? [`${symbols.join(", ")} = symbols("${symbols.join(" ")}", real=True)`] : []),
    `claim = [${goals.map((goal) => pythonComparison(goal, names)).join(", ")}]`,
    `given = [${assumptions.map((each) => pythonComparison(each, names)).join(", ")}]`,
    `target = ${write(f)}`,
    ...(certificate ? [`certificate = ${write(certificate)}`, "print(simplify(target - certificate))"] : []),
  ].join("\n");
  return `${importsFor(script)}\n\n${script}\n`;
}

/** None where the certificate can't be read. */
function chainsOf({ certificate, strict }: Submission, statement: Statement): Chain[] {
  if (strict) {
    const tree = parseStrict(certificate);
    return tree.ok ? [{ sides: [tree.value], relations: [] }] : [];
  }
  const lines = attempt(() => readProof(certificate, statement, { reading: "likelier", wasNeeded: false }));
  const working = statement.working.map((side) => ({ sides: [side], relations: [] }));
  return [...working, ...(lines.ok ? lines.value.filter((line) => line.kind === "chain") : [])];
}
