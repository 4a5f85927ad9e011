import type { ReactNode } from "react";
import { OUTCOME_WORDS, OUTCOMES, type Outcome } from "../../../episode/outcome";
import { counted, countText, intervalText, percentText } from "../../../runs/figures";
import { openRange, rangeText } from "../../../runs/shortfall";
import type { StoredRun } from "../../../runs/store/run-store";
import { unfoundWarning } from "../../../runs/unfound";
import { OUTCOME_ICONS } from "../../components/outcome-icons";
import { CountLink } from "../parts/CountLink";
import { episodesHref, runHref } from "../parts/links";
import { OutcomeBar } from "../parts/OutcomeBar";
import { DeleteRun } from "../run/DeleteRun";
import { aboutRun, RunBadges } from "../run/RunBadges";
import styles from "./RunList.module.css";

export function RunRow({ run }: { readonly run: StoredRun }): ReactNode {
  const { id, name, episodes, outcomes } = run;
  const graded = episodes - outcomes.ungraded;
  const isUnfound = unfoundWarning(run.unfound ?? 0, graded) !== undefined;
  const range = openRange(outcomes, run.receipt);
  const hrefOf = (outcome: Outcome): string => episodesHref(id, { outcome: [outcome] });
  return (
    <li className={styles.run}>
      <div className={styles.name}>
        <p>
          <a href={runHref(id)}>{name}</a>
          <RunBadges run={run} />
        </p>
        <p>
          {counted(episodes, "episode")} · {aboutRun(run)}
        </p>
      </div>
      <p className={styles.rate}>
        {percentText(graded === 0 || isUnfound ? null : outcomes.verified / graded)}
        <span>{graded === 0 ? "ungraded" : isUnfound ? "answers not found" : "verified"}</span>
        {!isUnfound && rangeText(range) && (
          <span title={rangeText(range)}>
            {intervalText(range)} of all {countText(range.total)}
          </span>
        )}
      </p>
      <div className={styles.outcomes}>
        <OutcomeBar counts={outcomes} hrefOf={hrefOf} />
        <p>
          {OUTCOMES.filter((outcome) => outcomes[outcome] > 0).map((outcome) => {
            const Icon = OUTCOME_ICONS[outcome];
            return (
              <span key={outcome} data-tone={outcome} title={OUTCOME_WORDS[outcome]}>
                <Icon aria-hidden />
                <CountLink count={outcomes[outcome]} href={hrefOf(outcome)} label={OUTCOME_WORDS[outcome]} />
              </span>
            );
          })}
        </p>
      </div>
      <DeleteRun run={run} />
    </li>
  );
}
