import type { ReactNode } from "react";
import type { Problem } from "../../tasks/problem";
import { Formula } from "../components/Formula";
import { Tex } from "../components/Tex";
import styles from "./Statement.module.css";

type Named = Readonly<Record<string, string>>;

/** A generated problem, typeset. Its variables are ours, so they can stand in LaTeX. */
export function Statement({ problem, task }: Problem): ReactNode {
  const polynomials: Named =
    "f" in problem
      ? { f: problem.f, g: problem.g }
      : { f: "expression" in problem ? problem.expression : problem.polynomial };
  const notes: [string, string][] = [];
  if ("order" in problem && problem.order.length > 1) notes.push(["Order", problem.order.join(String.raw` \succ `)]);
  if ("variable" in problem) notes.push(["Variable", problem.variable]);
  if (task === "symmetric") notes.push(["Basis", basisLatex(problem.variables)]);
  return (
    <div className={styles.statement}>
      <Equations size="large" of={polynomials} />
      {notes.map(([label, latex]) => (
        <p key={label}>
          <span className={styles.label}>{label}</span>
          <Tex latex={latex} />
        </p>
      ))}
    </div>
  );
}

/** name = expression, one to a line. */
export function Equations(props: { readonly of: Named; readonly size: "medium" | "large" }): ReactNode {
  return Object.entries(props.of).map(([name, text]) => (
    <div key={name} className={styles.equation}>
      <Tex latex={`${name} =`} size={props.size} />
      <Formula text={text} size={props.size} />
    </div>
  ));
}

/** For the one to three variables of a generated problem. */
function basisLatex(variables: readonly string[]): string {
  const pairs = variables.flatMap((a, i) => variables.slice(i + 1).map((b) => a + b));
  return [variables.join(" + "), pairs.join(" + "), variables.join("")]
    .slice(0, variables.length)
    .map((sum, i) => `{e_${i + 1} = ${sum}}`)
    .join(String.raw`,\quad\allowbreak `);
}
