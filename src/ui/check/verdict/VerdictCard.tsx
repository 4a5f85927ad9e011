import { CircleHelp, type LucideIcon, PencilLine, Scaling } from "lucide-react";
import type { ReactNode } from "react";
import type { Explanation } from "../../../check/explain";
import { OUTCOME_WORDS, type Outcome } from "../../../episode/outcome";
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

function outcomeHeading(outcome: Outcome, note: string): Heading {
  return { tone: outcome, icon: OUTCOME_ICONS[outcome], title: OUTCOME_WORDS[outcome], note };
}

export function headingOf({ verdict, fault, links }: Explanation): Heading {
  if (verdict === "accepted") return outcomeHeading("verified", "exactly, over the rationals");
  if (verdict === "too_large") return { tone: "neutral", icon: Scaling, title: "Too large to check" };
  if (fault?.reason === "empty") {
    return {
      tone: "neutral",
      icon: PencilLine,
      title: verdict === "unreadable" ? "No polynomial yet" : "No certificate yet",
    };
  }
  if (verdict === "unreadable") {
    const what = fault?.box === "given" ? "assumptions" : "polynomial";
    return { tone: "warning", icon: CircleHelp, title: `The ${what} can’t be read` };
  }
  if (verdict === "structural") return outcomeHeading("structural", "structural failure");
  const wrong = links.findIndex(({ holds }) => !holds);
  return outcomeHeading("identity", wrong < 0 ? "identity failure" : `at link ${wrong + 1} of ${links.length + 1}`);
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
