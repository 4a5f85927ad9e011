import type { ReactNode } from "react";
import { countText } from "../../../runs/figures";
import styles from "./CountLink.module.css";

interface CountLinkProps {
  readonly count: number;
  readonly href: string;
  /** What is counted, for those who can't see the row and column. */
  readonly label: string;
  /** Shown in place of the count, such as a share of it. */
  readonly text?: string;
}

/** A number that opens the episodes behind it. Zero has none to open. */
export function CountLink({ count, href, label, text = countText(count) }: CountLinkProps): ReactNode {
  if (count === 0) return <span className={styles.zero}>{text}</span>;
  return (
    <a className={styles.link} href={href} aria-label={`${text}: ${label}`}>
      {text}
    </a>
  );
}
