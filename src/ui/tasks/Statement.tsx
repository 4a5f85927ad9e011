import { Fragment, type ReactNode } from "react";
import type { Problem } from "../../tasks/problem";
import { Formula } from "../components/Formula";
import { Tex } from "../components/Tex";
import styles from "./Statement.module.css";

type Named = Readonly<Record<string, string>>;

/** A problem, typeset. It may come from a link or a log, so even a variable's name is read before it is set. */
export function Statement({ problem, task }: Problem): ReactNode {
  if (task === "inequality") {
    return (
      <div className={styles.statement}>
        <code>{problem.polynomial}</code>
        {problem.given && (
          <p>
            <span className={styles.label}>Given</span>
            <code>{problem.given}</code>
          </p>
        )}
      </div>
    );
  }
  const polynomials: Named =
    "f" in problem
      ? { f: problem.f, g: problem.g }
      : { f: "expression" in problem ? problem.expression : problem.polynomial };
  return (
    <div className={styles.statement}>
      <Equations size="large" of={polynomials} />
      {"order" in problem && problem.order.length > 1 && (
        <Given label="Order" texts={problem.order} before={(i) => (i === 0 ? "" : String.raw`{}\succ{}`)} />
      )}
      {"variable" in problem && <Given label="Variable" texts={[problem.variable]} before={() => ""} />}
      {task === "symmetric" && <Basis variables={problem.variables} />}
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

/** Written out for up to three variables, as generated problems have. */
function Basis({ variables }: { readonly variables: readonly string[] }): ReactNode {
  const comma = (i: number): string => (i === 0 ? "" : String.raw`,\quad `);
  if (variables.length > 3) return <Given label="Variables" texts={variables} before={comma} />;
  const pairs = variables.flatMap((a, i) => variables.slice(i + 1).map((b) => `${a}*${b}`));
  const sums = [variables.join(" + "), pairs.join(" + "), variables.join("*")].slice(0, variables.length);
  return <Given label="Basis" texts={sums} before={(i) => `${comma(i)}e_${i + 1} = {}`} />;
}

interface GivenProps {
  readonly label: string;
  readonly texts: readonly string[];
  /** The LaTeX in front of each text. */
  readonly before: (index: number) => string;
}

function Given({ label, texts, before }: GivenProps): ReactNode {
  return (
    <p>
      <span className={styles.label}>{label}</span>
      {texts.map((text, i) => (
        <Fragment key={i}>
          <Tex latex={before(i)} />
          <Formula text={text} />
        </Fragment>
      ))}
    </p>
  );
}
