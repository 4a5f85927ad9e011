import type { LucideIcon } from "lucide-react";
import type { ReactNode } from "react";
import type { Outcome } from "../../episode/outcome";
import styles from "./Badge.module.css";

/** As `data-tone`, it sets `--tone` and `--tone-tint` for everything inside. */
export type Tone = Outcome | "neutral" | "accent" | "warning" | "danger";

interface BadgeProps {
  readonly tone?: Tone;
  readonly icon?: LucideIcon;
  readonly children: ReactNode;
}

export function Badge({ tone = "neutral", icon: Icon, children }: BadgeProps): ReactNode {
  return (
    <span className={styles.badge} data-tone={tone}>
      {Icon && <Icon aria-hidden />}
      {children}
    </span>
  );
}
