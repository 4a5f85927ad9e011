import type { ReactNode } from "react";
import type { Problem } from "../../../tasks/problem";
import { PRESENTATIONS } from "../../tasks/presentation";
import { Statement } from "../../tasks/Statement";
import styles from "./ProblemBanner.module.css";

/** A problem, centred for a room. A long one scrolls, and leaves the rest of the screen its place. */
export function ProblemBanner({ target }: { readonly target: Problem }): ReactNode {
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: a region that scrolls must be reachable by keyboard.
    <section className={styles.banner} aria-label="Statement" tabIndex={0}>
      {target.task !== "sos" && <p>{PRESENTATIONS[target.task].instruction}</p>}
      <Statement {...target} />
    </section>
  );
}
