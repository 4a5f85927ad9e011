import type { ReactNode } from "react";
import styles from "./Table.module.css";

/** Takes `thead` and `tbody`. It scrolls sideways when narrow; a cell with `data-number` is set flush right. */
export function Table({ label, children }: { readonly label: string; readonly children: ReactNode }): ReactNode {
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: a region that scrolls must be reachable by keyboard.
    <section className={styles.scroller} aria-label={label} tabIndex={0}>
      <table className={styles.table}>{children}</table>
    </section>
  );
}
