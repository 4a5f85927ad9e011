import { Check, X } from "lucide-react";
import type { ReactNode } from "react";
import type { Episode } from "../../episode/episode";
import { KINDS, outcomeWord } from "../../episode/outcome";
import type { EpisodeAnalysis } from "../../runs/analysis";
import { OUTCOME_ICONS } from "../components/OutcomeBadge";
import { Remedy } from "./Remedy";
import styles from "./Verdict.module.css";

interface VerdictProps {
  readonly episode: Episode;
  readonly analysis: EpisodeAnalysis;
}

export function Verdict({ episode, analysis: { summary, diagnosis, checks } }: VerdictProps): ReactNode {
  const { outcome, kind, task, reward, trajectoryReward } = summary;
  const Icon = OUTCOME_ICONS[outcome];
  const hasFailed = outcome !== "verified" && outcome !== "ungraded";
  const rewards = [
    reward !== undefined && `reward ${reward.toFixed(2)} (A10)`,
    trajectoryReward !== undefined && `trajectory reward ${trajectoryReward.toFixed(2)} (A21)`,
  ].filter(Boolean);
  return (
    <section className={styles.verdict} aria-label="Verdict">
      <header className={styles.head} data-tone={outcome}>
        <Icon aria-hidden />
        <h3>
          {outcomeWord(outcome, task)}
          {kind !== null && <span>{KINDS[kind]}</span>}
        </h3>
        <p>{diagnosis}</p>
      </header>
      {checks.length > 0 && (
        <ul className={styles.checks} aria-label="Checks">
          {checks.map(({ name, passed, message }) => (
            <li key={name} data-tone={passed ? "verified" : "danger"}>
              {passed ? <Check role="img" aria-label="Passed" /> : <X role="img" aria-label="Failed" />}
              <code>{name}</code>
              <span>{message}</span>
            </li>
          ))}
        </ul>
      )}
      {hasFailed && episode.target?.task === "sos" && (
        <Remedy episode={episode} polynomial={episode.target.problem.polynomial} />
      )}
      {rewards.length > 0 && <p className={styles.rewards}>{rewards.join(" · ")}</p>}
    </section>
  );
}
