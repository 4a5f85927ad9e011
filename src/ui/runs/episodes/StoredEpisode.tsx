import { Database, GitFork } from "lucide-react";
import type { ReactNode } from "react";
import { outcomeWord } from "../../../episode/outcome";
import type { EpisodeSummary } from "../../../runs/summary";
import { failureWord } from "../../../runs/wording";
import { Badge } from "../../components/Badge";
import { LinkButton } from "../../components/Button";
import { EmptyState } from "../../components/EmptyState";
import { OUTCOME_ICONS } from "../../components/outcome-icons";
import { EpisodeView, type EpisodeViewProps } from "../../episode/EpisodeView";
import { LogText } from "../../episode/LogText";
import { hrefTo } from "../../route";
import { describeStorageError } from "../../storage/database";
import { useEpisode } from "../../storage/episodes";
import styles from "./Panes.module.css";

interface StoredEpisodeProps extends Pick<EpisodeViewProps, "step" | "onStep" | "keys" | "hideTarget" | "standby"> {
  readonly run: string;
  readonly position: number;
}

export function StoredEpisode({ run, position, ...view }: StoredEpisodeProps): ReactNode {
  const { data: episode, error } = useEpisode(run, position);
  const fork = (step: number): ReactNode => (
    <LinkButton
      variant="quiet"
      icon={GitFork}
      label="Fork from here in Live"
      href={hrefTo("live", { fork: run, episode: position, step })}
    />
  );
  const fields = Object.entries(episode?.metadata ?? {});
  return (
    <div className={styles.stage} inert={view.standby}>
      {error && (
        <EmptyState icon={Database} title="This episode can't be read">
          {describeStorageError(error)}
        </EmptyState>
      )}
      {episode && (
        <EpisodeView
          key={position}
          episode={episode}
          stepActions={episode.target === null ? undefined : fork}
          {...view}
        >
          {fields.length > 0 && (
            <details className={styles.metadata}>
              <summary>Logged with this episode</summary>
              <dl>
                {fields.map(([name, value]) => (
                  <div key={name}>
                    <dt>{name}</dt>
                    <dd>
                      <LogText text={typeof value === "string" ? value : JSON.stringify(value)} most={300} />
                    </dd>
                  </div>
                ))}
              </dl>
            </details>
          )}
        </EpisodeView>
      )}
    </div>
  );
}

interface EpisodeHeadingProps {
  readonly title: string;
  readonly summary: EpisodeSummary;
  /** Buttons. */
  readonly children: ReactNode;
}

export function EpisodeHeading({ title, summary, children }: EpisodeHeadingProps): ReactNode {
  const { outcome, task } = summary;
  const word = outcomeWord(outcome, task);
  return (
    <header className={styles.heading}>
      <div>
        <h2>{title}</h2>
        <Badge tone={outcome} icon={OUTCOME_ICONS[outcome]}>
          {word}
        </Badge>
        {failureWord(summary) !== word && <span>{failureWord(summary)}</span>}
      </div>
      {children}
    </header>
  );
}
