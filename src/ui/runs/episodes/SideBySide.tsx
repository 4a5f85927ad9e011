import { Maximize2 } from "lucide-react";
import { type ReactNode, useState } from "react";
import type { Episode } from "../../../episode/episode";
import { LinkButton } from "../../components/Button";
import { Target } from "../../episode/Target";
import { useAnalysis } from "../../episode/useAnalysis";
import { useEpisode } from "../../storage/episodes";
import type { RunIndex } from "../../storage/summaries";
import { runHref } from "../parts/links";
import { BrowseButtons } from "./EpisodePane";
import { RolloutPicker } from "./RolloutPicker";
import styles from "./SideBySide.module.css";
import { EpisodeHeading, StoredEpisode } from "./StoredEpisode";
import type { Browsing } from "./useBrowsing";

interface SideProps {
  readonly title: string;
  readonly index: RunIndex;
  /** The positions to choose among, and the one that is shown at first. */
  readonly rollouts: readonly number[];
  readonly first: number;
}

/** Rollouts of one problem under its target. Give each problem its own `key`. */
export function SideBySide({
  sides,
  browsing,
}: {
  readonly sides: readonly SideProps[];
  readonly browsing: Browsing;
}): ReactNode {
  const episode = useEpisode(sides[0].index.run.id, sides[0].first).data ?? undefined;
  return (
    <>
      <div className={styles.problem}>
        {episode && <SharedTarget episode={episode} />}
        <div>
          <BrowseButtons browsing={browsing} />
        </div>
      </div>
      <div className={styles.sides}>
        {sides.map((side) => (
          <Side key={`${side.index.run.id} ${side.title}`} {...side} />
        ))}
      </div>
    </>
  );
}

function SharedTarget({ episode }: { readonly episode: Episode }): ReactNode {
  return <Target episode={{ ...episode, targetSource: undefined }} analysis={useAnalysis(episode).analysis} />;
}

function Side({ title, index: { run, summaries }, rollouts, first }: SideProps): ReactNode {
  const [{ position, step }, setPlace] = useState<{ position: number; step?: number }>({ position: first });
  return (
    <section aria-label={title}>
      <EpisodeHeading title={title} summary={summaries[position]}>
        <LinkButton
          variant="quiet"
          icon={Maximize2}
          label={`Open in ${run.name}`}
          href={runHref(run.id, { view: "episodes", episode: position, step })}
        />
      </EpisodeHeading>
      {rollouts.length > 1 && (
        <RolloutPicker
          summaries={summaries}
          rollouts={rollouts}
          current={position}
          onPick={(to) => setPlace({ position: to })}
        />
      )}
      <StoredEpisode
        run={run.id}
        position={position}
        hideTarget
        step={step}
        onStep={(to) => setPlace({ position, step: to })}
      />
    </section>
  );
}
