import { Flag, StickyNote } from "lucide-react";
import { memo, type ReactNode } from "react";
import { outcomeWord } from "../../../episode/outcome";
import { counted } from "../../../runs/figures";
import type { EpisodeSummary } from "../../../runs/summary";
import { failureWord } from "../../../runs/wording";
import { OUTCOME_ICONS } from "../../components/outcome-icons";
import styles from "./EpisodeList.module.css";
import { Preview } from "./Preview";

export const EpisodeRow = memo(function EpisodeRow({ summary }: { readonly summary: EpisodeSummary }): ReactNode {
  const { id, key, task, outcome, flags, note, tags } = summary;
  const Icon = OUTCOME_ICONS[outcome];
  return (
    <>
      <span className={styles.heading}>
        <Icon role="img" aria-label={outcomeWord(outcome, task)} data-tone={outcome} />
        <span className={styles.id}>{id}</span>
        <span className={styles.kind}>{failureWord(summary)}</span>
        {Boolean(note || tags?.length) && <StickyNote role="img" aria-label="Has a note or tags" />}
        {flags.length > 0 && (
          <span className={styles.flags}>
            <Flag role="img" aria-label="Flags:" />
            {flags.length}
          </span>
        )}
      </span>
      <span className={styles.preview} aria-hidden>
        {task !== null && task !== "sos" && <span>{task}</span>}
        {key === null ? (
          <span>{`${counted(summary.turns, "turn")} · ${counted(summary.calls, "call")}`}</span>
        ) : (
          <Preview problemKey={key} />
        )}
      </span>
    </>
  );
});
