import type { ReactNode } from "react";
import styles from "./Field.module.css";

interface TabsProps {
  readonly label: string;
  readonly tabs: readonly {
    readonly title: string;
    readonly href: string;
    readonly isCurrent: boolean;
    /** Set small after the title, such as a count. */
    readonly detail?: string;
  }[];
}

/** Links between the views of one page. They look like a segmented control. */
export function Tabs({ label, tabs }: TabsProps): ReactNode {
  return (
    <nav className={styles.tabs} aria-label={label}>
      {tabs.map(({ title, href, isCurrent, detail }) => (
        <a key={title} href={href} aria-current={isCurrent ? "page" : undefined}>
          {title} {detail !== undefined && <span>{detail}</span>}
        </a>
      ))}
    </nav>
  );
}
