import type { ReactNode } from "react";
import { outcomeWord } from "../../../episode/outcome";
import { countText } from "../../../runs/figures";
import type { EpisodeSummary } from "../../../runs/summary";
import { OUTCOME_ICONS } from "../../components/outcome-icons";
import styles from "./SideBySide.module.css";

interface RolloutPickerProps {
  readonly summaries: readonly EpisodeSummary[];
  readonly rollouts: readonly number[];
  readonly current: number;
  readonly onPick: (position: number) => void;
}

/** So many are shown, around the current one. */
const MOST_SHOWN = 16;

export function RolloutPicker({ summaries, rollouts, current, onPick }: RolloutPickerProps): ReactNode {
  const start = Math.max(0, Math.min(rollouts.indexOf(current) - MOST_SHOWN / 2, rollouts.length - MOST_SHOWN));
  return (
    <p className={styles.rollouts}>
      <span>
        {countText(rollouts.indexOf(current) + 1)} of {countText(rollouts.length)}
      </span>
      {rollouts.slice(start, start + MOST_SHOWN).map((position, n) => {
        const { outcome, task, trainingStep } = summaries[position];
        const Icon = OUTCOME_ICONS[outcome];
        const label = `Rollout ${start + n + 1}${trainingStep === undefined ? "" : `, step ${trainingStep}`}: ${outcomeWord(outcome, task)}`;
        return (
          <button
            key={position}
            type="button"
            data-tone={outcome}
            aria-pressed={position === current}
            aria-label={label}
            title={label}
            onClick={() => onPick(position)}
          >
            <Icon aria-hidden />
          </button>
        );
      })}
    </p>
  );
}
