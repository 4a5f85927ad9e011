import type { ReactNode } from "react";
import type { Problem } from "../../tasks/problem";
import { Formula } from "../components/Formula";
import { Tex } from "../components/Tex";
import { PRESENTATIONS } from "../tasks/presentation";
import styles from "./Statement.module.css";

/** A problem, large enough for a room. */
export function Statement({ target: { task, problem } }: { readonly target: Problem }): ReactNode {
  const fields: [string, string | string[]][] = Object.entries(problem);
  const isFormula = (name: string): boolean => ["polynomial", "expression", "f", "g"].includes(name);
  const facts = fields
    .filter(([name]) => !isFormula(name))
    .map(([name, value]) => `${name} ${[value].flat().join(", ")}`);
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: a region that scrolls must be reachable by keyboard.
    <section className={styles.statement} aria-label="Statement" tabIndex={0}>
      {fields
        .filter(([name]) => isFormula(name))
        .map(([name, text]) => (
          <div key={name} className={styles.equation}>
            <Tex latex={name === "g" ? "g = {}" : "f = {}"} size="large" />
            <Formula text={String(text)} size="large" />
          </div>
        ))}
      {task !== "sos" && <p>{[PRESENTATIONS[task].instruction, ...facts].join(" · ")}</p>}
    </section>
  );
}
