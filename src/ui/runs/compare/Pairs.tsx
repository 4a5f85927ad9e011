import { SearchX } from "lucide-react";
import { type ReactNode, useMemo } from "react";
import type { FacetName } from "../../../runs/facets";
import { counted } from "../../../runs/figures";
import { pairsBy } from "../../../runs/statistics/compare";
import { wordingTask } from "../../../runs/wording";
import { EmptyState } from "../../components/EmptyState";
import { hrefTo, useRoute } from "../../route";
import { Chips } from "../episodes/Chips";
import { EpisodeList } from "../episodes/EpisodeList";
import { EpisodeRow } from "../episodes/EpisodeRow";
import panes from "../episodes/Panes.module.css";
import { SideBySide } from "../episodes/SideBySide";
import styles from "../episodes/SideBySide.module.css";
import { useBrowsing } from "../episodes/useBrowsing";
import { useChosenEpisode } from "../parts/episode-link";
import { useFilter } from "../parts/links";
import { CHANGES, type Change, type Compared } from "./changes";

/** The problems with one kind of change, and the two episodes of one of them side by side. */
export function Pairs({ a, b, comparison, change }: Compared & { readonly change: Change }): ReactNode {
  const { params } = useRoute();
  const filter = useFilter();
  const { partners, positions } = useMemo(() => {
    const all = Object.values(comparison.pairs).flat();
    let pairs = change === "all" ? all.sort((x, y) => x.a - y.a) : comparison.pairs[change];
    for (const [name, values] of Object.entries(filter)) {
      const strata = pairsBy(a.summaries, b.summaries, comparison, name as FacetName);
      const passing = new Set(values?.flatMap((value) => strata.get(value) ?? []));
      pairs = pairs.filter((pair) => passing.has(pair));
    }
    return {
      partners: new Map(all.map((pair) => [pair.a, pair])),
      positions: Uint32Array.from(pairs, (pair) => pair.a),
    };
  }, [a, b, comparison, change, filter]);
  const chosen = useChosenEpisode(a);
  const position = chosen !== undefined && partners.has(chosen) ? chosen : positions.at(0);
  const pair = partners.get(position ?? -1);
  const browsing = useBrowsing(positions, position);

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
                  a.summaries[each].outcome === "verified" ? b.summaries[partners.get(each)?.b ?? 0] : a.summaries[each]
                }
              />
            )}
          </EpisodeList>
        )}
      </section>
      <section className={panes.episode} aria-label="Two episodes">
        {pair && (
          <SideBySide
            key={`${a.run.layout} ${b.run.layout} ${pair.a}`}
            browsing={browsing}
            sides={[
              { title: a.run.name, index: a, rollouts: pair.sides.a.rollouts, first: pair.a },
              { title: b.run.name, index: b, rollouts: pair.sides.b.rollouts, first: pair.b },
            ]}
          />
        )}
      </section>
    </div>
  );
}
