import { SlidersHorizontal } from "lucide-react";
import type { ReactNode } from "react";
import type { Problem } from "../../../tasks/problem";
import { LinkButton } from "../../components/Button";
import { hrefTo } from "../../route";
import { ProblemBanner } from "../parts/ProblemBanner";
import { PresentButton } from "../parts/presentation";
import styles from "./Stage.module.css";

interface StageProps {
  readonly target: Problem | null | undefined;
  readonly setupHref?: string;
  readonly actions?: ReactNode;
  /** A column for each player. */
  readonly children: ReactNode;
}

/** Fills the window, so that the problem and the meters stay put while the timelines scroll. */
export function Stage({ target, setupHref = hrefTo("live"), actions, children }: StageProps): ReactNode {
  return (
    <div className={styles.stage}>
      <header className={styles.bar}>
        <h1 className="visually-hidden">Live</h1>
        <LinkButton variant="quiet" icon={SlidersHorizontal} href={setupHref}>
          Set up
        </LinkButton>
        <span className={styles.spacer} />
        <PresentButton />
        {actions}
      </header>
      {target && <ProblemBanner target={target} />}
      <div className={styles.columns}>{children}</div>
    </div>
  );
}
