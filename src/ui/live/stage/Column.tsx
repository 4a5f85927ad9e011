import { ArrowUpRight, Bot, GitFork } from "lucide-react";
import { type ReactNode, useId } from "react";
import { fieldsOf, stringOf } from "../../../chat/wire";
import type { Episode } from "../../../episode/episode";
import { outcomeWord } from "../../../episode/outcome";
import { Badge } from "../../components/Badge";
import { LinkButton } from "../../components/Button";
import { OUTCOME_ICONS } from "../../components/outcome-icons";
import { EpisodeView, type EpisodeViewProps } from "../../episode/EpisodeView";
import { useAnalysis } from "../../episode/useAnalysis";
import { hrefTo } from "../../route";
import { PLAYERS } from "../parts/players";
import styles from "./Stage.module.css";

interface ColumnProps extends Pick<EpisodeViewProps, "episode" | "playing" | "pending" | "seconds" | "children"> {
  readonly run: string;
  /** Undefined for an episode that could not be stored. */
  readonly position: number | undefined;
  readonly actions?: ReactNode;
  /** Stays in sight under the timeline. */
  readonly foot?: ReactNode;
}

/** One player's side of the stage. */
export function Column({ run, position, actions, foot, ...view }: ColumnProps): ReactNode {
  const { episode, playing } = view;
  const titleId = useId();
  const { player } = episode;
  const Icon = player === undefined || player.kind === "scripted" ? Bot : PLAYERS[player.kind].icon;
  const fork = (step: number): ReactNode => (
    <LinkButton
      variant="quiet"
      icon={GitFork}
      label="Fork from here"
      href={hrefTo("live", { fork: run, episode: position, step })}
    />
  );
  return (
    <section className={styles.column} aria-labelledby={titleId}>
      <header className={styles.head}>
        <Icon aria-hidden />
        <div className={styles.name}>
          <h2 id={titleId}>{player?.name ?? "Episode"}</h2>
          <p>{factsOf(episode)}</p>
        </div>
        <div role="status">
          {playing ? <span className={styles.playing}>In play</span> : <Result episode={episode} />}
        </div>
        {actions}
        {!playing && position !== undefined && (
          <LinkButton
            variant="quiet"
            icon={ArrowUpRight}
            label="Open in Runs"
            href={hrefTo("runs", { run, view: "episodes", episode: position })}
          />
        )}
      </header>
      <EpisodeView {...view} hideTarget stepActions={playing || position === undefined ? undefined : fork} />
      {foot}
    </section>
  );
}

function Result({ episode }: { readonly episode: Episode }): ReactNode {
  const { analysis, isCurrent } = useAnalysis(episode);
  if (analysis === undefined || !isCurrent) return null;
  const { outcome, task } = analysis.summary;
  return (
    <Badge tone={outcome} icon={OUTCOME_ICONS[outcome]}>
      {outcomeWord(outcome, task)}
    </Badge>
  );
}

/** What sets this column apart from another with the same name, and whose steps it began with. */
function factsOf({ player, protocol, metadata }: Episode): string {
  const fork = fieldsOf(metadata.fork);
  const { temperature } = player?.settings ?? {};
  const tools = {
    native: player?.kind === "model" && "native tool calls",
    text: "tool calls in the text",
    none: "no tools",
  };
  return [
    protocol && tools[protocol.tools],
    temperature !== undefined && `temperature ${temperature}`,
    typeof fork.step === "number" &&
      `goes on from step ${fork.step + 1} of ${stringOf(fork.player) || "a logged episode"}${fork.edited ? ", edited" : ""}`,
  ]
    .filter(Boolean)
    .join(" · ");
}
