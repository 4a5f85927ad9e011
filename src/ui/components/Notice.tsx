import { CircleAlert, Info, type LucideIcon, TriangleAlert } from "lucide-react";
import type { ReactNode } from "react";
import type { Tone } from "./Badge";
import styles from "./Notice.module.css";

interface NoticeProps {
  readonly tone?: Tone;
  readonly icon?: LucideIcon;
  /** Buttons that answer the message. */
  readonly actions?: ReactNode;
  readonly children: ReactNode;
}

const ICONS: Partial<Record<Tone, LucideIcon>> = { warning: TriangleAlert, danger: CircleAlert };

export function Notice({ tone = "neutral", icon, actions, children }: NoticeProps): ReactNode {
  const Icon = icon ?? ICONS[tone] ?? Info;
  return (
    <div className={styles.notice} data-tone={tone} role={tone === "danger" ? "alert" : undefined}>
      <div className={styles.message}>
        <Icon aria-hidden />
        <div>{children}</div>
      </div>
      {actions && <div className={styles.actions}>{actions}</div>}
    </div>
  );
}
