import { Maximize2, SearchX } from "lucide-react";
import { type ReactNode, useMemo, useState } from "react";
import type { Episode } from "../../../episode/episode";
import { columnOf } from "../../../runs/columns";
import type { FacetName } from "../../../runs/facets";
import { counted } from "../../../runs/figures";
import { select } from "../../../runs/filter";
import { wordingTask } from "../../../runs/wording";
import { LinkButton } from "../../components/Button";
import { EmptyState } from "../../components/EmptyState";
import { Target } from "../../episode/Target";
import { useAnalysis } from "../../episode/useAnalysis";
import { hrefTo, useRoute } from "../../route";
import { useEpisode } from "../../storage/episodes";
import type { RunIndex } from "../../storage/summaries";
import { Chips } from "../episodes/Chips";
import { EpisodeList } from "../episodes/EpisodeList";
import { BrowseButtons } from "../episodes/EpisodePane";
import { EpisodeRow } from "../episodes/EpisodeRow";
import panes from "../episodes/Panes.module.css";
import { EpisodeHeading, StoredEpisode } from "../episodes/StoredEpisode";
import { useBrowsing } from "../episodes/useBrowsing";
import { indexIn, runHref, useFilter } from "../links";
import styles from "./Compare.module.css";
import { CHANGES, type Change, type Compared } from "./changes";

/** The problems with one kind of change, and the two episodes of one of them side by side. */
export function Pairs({ a, b, comparison, change }: Compared & { readonly change: Change }): ReactNode {
  const { params } = useRoute();
  const filter = useFilter();
  const { partners, positions } = useMemo(() => {
    const all = Object.values(comparison.pairs).flat();
    let pairs = change === "all" ? all.sort((x, y) => x.a - y.a) : comparison.pairs[change];
    for (const [name, values] of Object.entries(filter)) {
      // As in the table of strata, a facet that the first run lacks is read from the second.
      const { codes, sets } = columnOf(a.summaries, name as FacetName);
      const side = all.some((pair) => sets[codes[pair.a]].length > 0) ? "a" : "b";
      const passing = new Set(select({ a, b }[side].summaries, { [name]: values }));
      pairs = pairs.filter((pair) => passing.has(pair[side]));
    }
    return { partners: new Map(all.map((pair) => [pair.a, pair.b])), positions: pairs.map((pair) => pair.a) };
  }, [a, b, comparison, change, filter]);
  const chosen = indexIn(params, "episode");
  const position = chosen !== undefined && partners.has(chosen) ? chosen : positions.at(0);
  const partner = partners.get(position ?? -1);
  const browsing = useBrowsing(positions, position);
  const episode = useEpisode(a.run.id, position).data ?? undefined;

  return (
    <div className={panes.panes} data-chosen={chosen !== undefined}>
      <section className={`${panes.list} ${styles.list}`} aria-label="Problems">
        <p className={styles.count} role="status">
          {CHANGES[change]}: {counted(positions.length, "problem")}
        </p>
        <Chips filter={filter} task={wordingTask(a.summaries)} />
        {positions.length === 0 ? (
          <EmptyState icon={SearchX} title="There are none" />
        ) : (
          <EpisodeList
            positions={positions}
            place={browsing.place}
            hrefOf={(each) => hrefTo("runs", { episode: each }, params)}
          >
            {/* The episode that failed says more. */}
            {(each) => (
              <EpisodeRow
                summary={
                  a.summaries[each].outcome === "verified" ? b.summaries[partners.get(each) ?? 0] : a.summaries[each]
                }
              />
            )}
          </EpisodeList>
        )}
      </section>
      <section className={panes.episode} aria-label="Two episodes">
        {position !== undefined && partner !== undefined && (
          <>
            <div className={styles.problem}>
              {episode && <SharedTarget key={position} episode={episode} />}
              <div>
                <BrowseButtons browsing={browsing} />
              </div>
            </div>
            <div key={position} className={styles.sides}>
              <Side index={a} position={position} />
              <Side index={b} position={partner} />
            </div>
          </>
        )}
      </section>
    </div>
  );
}

function SharedTarget({ episode }: { readonly episode: Episode }): ReactNode {
  return <Target episode={{ ...episode, targetSource: undefined }} analysis={useAnalysis(episode).analysis} />;
}

function Side({
  index: { run, summaries },
  position,
}: {
  readonly index: RunIndex;
  readonly position: number;
}): ReactNode {
  const [step, setStep] = useState<number>();
  return (
    <section aria-label={run.name}>
      <EpisodeHeading title={run.name} summary={summaries[position]}>
        <LinkButton
          variant="quiet"
          icon={Maximize2}
          label={`Open in ${run.name}`}
          href={runHref(run.id, { view: "episodes", episode: position, step })}
        />
      </EpisodeHeading>
      <StoredEpisode run={run.id} position={position} hideTarget step={step} onStep={setStep} />
    </section>
  );
}
