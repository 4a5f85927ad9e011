import type { ReactNode } from "react";
import styles from "./CheckScreen.module.css";

function reveal(element: HTMLElement | null): void {
  element?.scrollIntoView({ block: "nearest" });
}

/** What a click brings up may lie below the fold, so it is scrolled into sight when it appears. */
export function Revealed({ children }: { readonly children: ReactNode }): ReactNode {
  return (
    <div ref={reveal} className={styles.revealed}>
      {children}
    </div>
  );
}
