import type { Polynomial } from "../algebra/polynomial";
import { ANY, EQ, type Fact, GE, GT, LE, LT, NE, NEVER, type Signs } from "../kernel/signs";
import { Theorem } from "../kernel/theorem";
import { polynomialTree } from "../syntax/print/trees";
import { type Comparison, withoutBrackets } from "../syntax/tree";
import { definitionsUsed, Exported } from "./elementary/exported";
import type { Accepted } from "./formats";
import { python } from "./python";
import { CONCLUSION, checkerFor } from "./sympy-checker";

const SIGNS: Record<Signs, string> = {
  [NEVER]: "",
  [LT]: "-",
  [EQ]: "0",
  [LE]: "-0",
  [GT]: "+",
  [NE]: "-+",
  [GE]: "0+",
  [ANY]: "-0+",
};

/** The rules of signs once more, in few enough lines to be read. */
/** A standalone script that checks the proof again, and exits with an error if it is wrong. */
export function sympyExport({ claim, proved }: Accepted): string {
  const exported = new Exported(claim, proved.theorems);
  const symbols = [...exported.names.values()];
  const names = new Map(symbols.map((name) => [name, name]));
  const text = (p: Polynomial): string => python(polynomialTree(exported.renamed(p)), names);
  const fact = ({ polynomial, signs }: Fact): string => `${text(polynomial)}, "${SIGNS[signs]}"`;
  const comparison = ({ left, relation, right }: Comparison): string => {
    const [a, b] = [left, right].map((side) => python(withoutBrackets(exported.typed(side)), names));
    return `(${a}, "${relation}", ${b})`;
  };
  const list = (name: string, items: readonly string[], [open, close] = "[]"): string =>
    `${name} = ${open}${items.map((item) => `\n    ${item},`).join("")}${items.length > 0 ? "\n" : ""}${close}`;

  const steps = new Map<Theorem, string>();
  const lines: string[] = [];
  for (const theorem of exported.steps) {
    const { derivation, polynomial } = theorem;
    const premises = derivation.premises.map((premise) => steps.get(premise)).join(", ");
    const call = (): string => {
      switch (derivation.rule) {
        case "assume":
          return `assume(${fact(theorem)})`;
        case "value":
          return `value(${text(polynomial)})`;
        case "square":
          return `square(${text(derivation.base)})`;
        case "cancel":
          return `divide(${premises}, ${text(polynomial)})`;
        case "cases":
          return `cases(${fact(derivation.first)}, ${premises})`;
        case "discharge":
          return `supply(${steps.get(derivation.premises[0])}, "${SIGNS[derivation.hypothesis.signs]}", ${steps.get(derivation.premises[1])})`;
        case "definition":
          return `bound(${exported.names.get(derivation.atom)}, ${Theorem.definition(derivation.atom).findIndex((axiom) => axiom.shows(theorem))})`;
        case "normal-form":
          return `add(${definitionsUsed(derivation.of)
            .map(({ name, factor }) => `mul(value(${text(factor)}), defined(${exported.names.get(name)}))`)
            .join(", ")})`;
        default:
          return `${derivation.rule === "sum" ? "add" : derivation.rule === "product" ? "mul" : derivation.rule}(${premises})`;
      }
    };
    const source = call();
    // What is short stands where it is used, so that a sum of squares reads as one.
    const isInline = source.length <= 70 && !source.includes("step_");
    if (!isInline) lines.push(`step_${lines.length + 1} = ${source}`);
    steps.set(theorem, isInline ? source : `step_${lines.length}`);
  }
  const { goals, assumptions } = claim.statement;
  const blocks = [
    [
      ...(symbols.length > 0 ? [`${symbols.join(", ")} = symbols("${symbols.join(" ")}", real=True)`] : []),
      list(
        "meanings",
        exported.atoms.map(
          ({ name, atom }) =>
            `${exported.names.get(name)}: ("${atom.kind}", ${atom.kind === "root" ? atom.index : 0}, [${atom.of.map((each) => `S(${text(each)})`).join(", ")}])`,
        ),
        "{}",
      ),
      list("claim", goals.map(comparison)),
      list("given", assumptions.map(comparison)),
      `# Where the claim's own expressions are defined.${exported.extra.length > 0 ? ` The last ${exported.extra.length} are not the claim's: that part of the proof is not checked here.` : ""}`,
      list(
        "elsewhere",
        [...exported.context.hypotheses.slice(assumptions.length), ...exported.extra].map((each) => `(${fact(each)})`),
      ),
    ].join("\n"),
    [...lines, `proofs = [${exported.theorems.map((theorem) => steps.get(theorem)).join(", ")}]`].join("\n"),
    exported.extra.length > 0
      ? CONCLUSION.replace('"verified"', '"verified, under hypotheses that are not the claim\'s"')
      : CONCLUSION,
  ];
  const script = blocks.join("\n\n");
  return `"""An exact proof of the claim below, for all real values that meet what is given."""\n\n${checkerFor(script)}\n\n${script}\n`;
}
