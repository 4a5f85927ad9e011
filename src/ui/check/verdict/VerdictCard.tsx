import { CircleHelp, type LucideIcon, PencilLine, Scaling } from "lucide-react";
import type { ReactNode } from "react";
import type { Explanation } from "../../../explain/explanation";
import type { Tone } from "../../components/Badge";
import { OUTCOME_ICONS } from "../../components/outcome-icons";
import styles from "./Verdict.module.css";

export interface Heading {
  readonly tone: Tone;
  readonly icon: LucideIcon;
  readonly title: string;
  /** The paper's term, or a few words more. */
  readonly note?: string;
}

const LOOKS: Record<Explanation["heading"]["sort"], Pick<Heading, "tone" | "icon">> = {
  verified: { tone: "verified", icon: OUTCOME_ICONS.verified },
  structural: { tone: "structural", icon: OUTCOME_ICONS.structural },
  identity: { tone: "identity", icon: OUTCOME_ICONS.identity },
  question: { tone: "warning", icon: CircleHelp },
  empty: { tone: "neutral", icon: PencilLine },
  open: { tone: "accent", icon: PencilLine },
  large: { tone: "neutral", icon: Scaling },
};

export function headingOf({ heading: { sort, title, note } }: Explanation): Heading {
  return { ...LOOKS[sort], title, note };
}

interface VerdictCardProps {
  readonly heading: Heading;
  /** The content belongs to text that has since changed. */
  readonly stale?: boolean;
  readonly children: ReactNode;
}

export function VerdictCard({
  heading: { tone, icon: Icon, title, note },
  stale,
  children,
}: VerdictCardProps): ReactNode {
  return (
    <section className={styles.card} data-tone={tone} aria-label="Verdict" aria-busy={stale}>
      <header aria-live="polite">
        <Icon aria-hidden />
        <h2>{title}</h2>
        {note && <span>{note}</span>}
      </header>
      <div className={styles.body}>{children}</div>
    </section>
  );
}
