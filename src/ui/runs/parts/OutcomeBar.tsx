import type { ReactNode } from "react";
import { OUTCOME_WORDS, OUTCOMES, type Outcome } from "../../../episode/outcome";
import { countText } from "../../../runs/figures";
import styles from "./OutcomeBar.module.css";

interface OutcomeBarProps {
  readonly counts: Readonly<Partial<Record<Outcome, number>>>;
  readonly hrefOf: (outcome: Outcome) => string;
}

/** A row's outcomes at a glance. It repeats the counts beside it, which serve the keyboard and screen readers. */
export function OutcomeBar({ counts, hrefOf }: OutcomeBarProps): ReactNode {
  return (
    <span className={styles.bar} aria-hidden>
      {OUTCOMES.filter((outcome) => counts[outcome]).map((outcome) => (
        // biome-ignore lint/a11y/useAnchorContent: hidden from assistive technology, with the bar.
        <a
          key={outcome}
          href={hrefOf(outcome)}
          tabIndex={-1}
          style={{ flexGrow: counts[outcome], background: `var(--${outcome}-fill)` }}
          title={`${OUTCOME_WORDS[outcome]}: ${countText(counts[outcome] ?? 0)}`}
        />
      ))}
    </span>
  );
}
