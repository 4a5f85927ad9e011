import type { ReactNode } from "react";
import styles from "./Verdict.module.css";

/** The circled number by which a summand is known everywhere on the page. `index` counts from 0. */
export function SummandMark({ index }: { readonly index: number }): ReactNode {
  return (
    <span className={styles.mark}>
      <span className="visually-hidden">summand </span>
      {index + 1}
    </span>
  );
}
