import { LoaderCircle, type LucideIcon } from "lucide-react";
import type { ReactNode } from "react";
import styles from "./EmptyState.module.css";

interface EmptyStateProps {
  readonly icon: LucideIcon;
  readonly title: string;
  readonly actions?: ReactNode;
  readonly children?: ReactNode;
}

export function EmptyState({ icon: Icon, title, actions, children }: EmptyStateProps): ReactNode {
  return (
    <div className={styles.empty}>
      <Icon aria-hidden className={styles.icon} />
      <p className={styles.title}>{title}</p>
      {children && <p className={styles.text}>{children}</p>}
      {actions && <div className={styles.actions}>{actions}</div>}
    </div>
  );
}

/** Appears only after a moment, so that quick work doesn't flicker. */
export function Loading({ children = "Loading…" }: { readonly children?: ReactNode }): ReactNode {
  return (
    <p className={styles.loading} role="status">
      <LoaderCircle aria-hidden />
      {children}
    </p>
  );
}
