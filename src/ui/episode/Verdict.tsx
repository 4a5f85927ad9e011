import { Check, X } from "lucide-react";
import type { ReactNode, Ref } from "react";
import type { Episode } from "../../episode/episode";
import { KINDS, outcomeWord } from "../../episode/outcome";
import type { EpisodeAnalysis } from "../../runs/analysis";
import { CertificateVerdict } from "../check/CertificateVerdict";
import { VerdictCard } from "../check/verdict/VerdictCard";
import { OUTCOME_ICONS } from "../components/outcome-icons";
import { Words } from "./Expression";
import { Remedy } from "./Remedy";
import styles from "./Verdict.module.css";

interface VerdictProps {
  readonly ref: Ref<HTMLDivElement>;
  readonly episode: Episode;
  readonly analysis: EpisodeAnalysis;
}

export function Verdict({ ref, episode, analysis }: VerdictProps): ReactNode {
  const { outcome, kind, reward, paperReward, paperTrajectoryReward } = analysis.summary;
  const polynomial = episode.target?.task === "sos" ? episode.target.problem.polynomial : undefined;
  const hasFailed = outcome !== "verified" && outcome !== "ungraded";
  // Check's verdict on a certificate that was never claimed, or came in a malformed answer, is not the episode's.
  const isJudged = outcome !== "premature" && outcome !== "ungraded" && kind !== "malformed-answer" && kind !== "empty";
  const rewards = [
    reward !== undefined && `Reward: ${rewardText(reward)}`,
    paperReward !== undefined && `The paper’s answer reward (A10): ${rewardText(paperReward)}`,
    outcome !== "ungraded" &&
      paperTrajectoryReward !== undefined &&
      `Its trajectory reward (A21): ${paperTrajectoryReward.toFixed(2)}`,
  ].filter(Boolean);
  return (
    <div ref={ref} className={styles.verdict}>
      {isJudged && polynomial !== undefined && analysis.certificate !== null ? (
        <CertificateVerdict polynomial={polynomial} certificate={analysis.certificate} />
      ) : (
        <Ruling analysis={analysis} />
      )}
      {hasFailed && polynomial !== undefined && <Remedy episode={episode} polynomial={polynomial} />}
      {rewards.length > 0 && <p className={styles.rewards}>{rewards.join(" · ").replaceAll("-", "−")}</p>}
    </div>
  );
}

/** A near miss earns almost 1, and must not read as a full reward. */
function rewardText(reward: number): string {
  return reward < 1 && reward > 0.99 ? "over 0.99" : reward.toFixed(2);
}

/** The verdict where there is no certificate to explain: no answer, a direct task, or an ungraded episode. */
function Ruling({ analysis: { summary, diagnosis, checks } }: Pick<VerdictProps, "analysis">): ReactNode {
  const { outcome, kind, task } = summary;
  const note = kind === null ? undefined : KINDS[kind];
  return (
    <VerdictCard heading={{ tone: outcome, icon: OUTCOME_ICONS[outcome], title: outcomeWord(outcome, task), note }}>
      {kind !== "failed-check" && (
        <p>
          <Words sentence={diagnosis} />
        </p>
      )}
      {checks.length > 0 && (
        <ul className={styles.checks} aria-label="Checks">
          {checks.map(({ name, passed, detail }) => (
            <li key={name} data-tone={passed ? "verified" : "danger"}>
              {passed ? <Check role="img" aria-label="Passed" /> : <X role="img" aria-label="Failed" />}
              <p>
                {name}{" "}
                <span>
                  <Words sentence={detail} />
                </span>
              </p>
            </li>
          ))}
        </ul>
      )}
    </VerdictCard>
  );
}
