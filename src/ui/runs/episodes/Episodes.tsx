import { ListFilter, SearchX } from "lucide-react";
import { type ReactNode, useDeferredValue, useMemo, useState } from "react";
import { counted } from "../../../runs/figures";
import { select } from "../../../runs/filter";
import { wordingTask } from "../../../runs/wording";
import { Button, LinkButton } from "../../components/Button";
import { Dialog } from "../../components/Dialog";
import { EmptyState, Loading } from "../../components/EmptyState";
import { hrefTo, useRoute } from "../../route";
import type { RunIndex } from "../../storage/summaries";
import { useChosenEpisode } from "../parts/episode-link";
import { episodesHref, indexIn, useFilter } from "../parts/links";
import { backlogOf } from "../run/examination";
import { Chips } from "./Chips";
import { EpisodeList } from "./EpisodeList";
import { EpisodePane } from "./EpisodePane";
import { EpisodeRow } from "./EpisodeRow";
import { Facets } from "./Facets";
import { ListTools } from "./ListTools";
import styles from "./Panes.module.css";
import { useSearch } from "./search";
import { sortNamed, sortPositions } from "./sorting";
import { useBrowsing } from "./useBrowsing";

/** Three panes: facets, the episodes that pass them, and one episode. The URL holds the state of all three. */
export function Episodes({ index }: { readonly index: RunIndex }): ReactNode {
  const { run, summaries } = index;
  const { params } = useRoute();
  const filter = useFilter();
  const text = params.get("q") ?? "";
  const sort = sortNamed(params.get("sort"));
  const { found, isSearching, isPartial, error } = useSearch(index, text.trim());
  const positions = useMemo(
    () => sortPositions(summaries, select(summaries, filter, found), sort),
    [summaries, filter, found, sort],
  );
  const chosen = useChosenEpisode(index);
  const position = chosen ?? positions.at(0);
  // The list and the counts answer a click first, and the episode, with more to typeset, a frame later.
  const deferred = useDeferredValue(useMemo(() => ({ position, layout: run.layout }), [position, run.layout]));
  const shown = deferred.layout === run.layout ? deferred.position : position;
  const browsing = useBrowsing(positions, position);
  const [showsFacets, setShowsFacets] = useState(false);

  const facets = <Facets summaries={summaries} filter={filter} within={found} />;
  const nothing = isSearching ? (
    <Loading>Searching…</Loading>
  ) : (
    <EmptyState
      icon={SearchX}
      title={error ? "The search failed" : "No episode matches"}
      actions={<LinkButton href={episodesHref(run.id)}>Show all</LinkButton>}
    >
      {error?.message ??
        (backlogOf(index)
          ? "The audit is still running, and may yet find some."
          : `The run has ${counted(summaries.length, "episode")}.`)}
    </EmptyState>
  );
  return (
    <div className={styles.panes} data-chosen={chosen !== undefined}>
      <aside className={styles.facets} aria-label="Filters">
        {facets}
      </aside>
      <section className={styles.list} aria-label="Episodes">
        <ListTools
          index={index}
          positions={positions}
          text={text}
          sort={sort}
          isSearching={isSearching}
          isPartial={isPartial}
        >
          <Button className={styles.filterButton} icon={ListFilter} onClick={() => setShowsFacets(true)}>
            Filter
          </Button>
        </ListTools>
        <Chips filter={filter} task={wordingTask(summaries)} />
        {positions.length === 0 ? (
          nothing
        ) : (
          <EpisodeList
            positions={positions}
            place={browsing.place}
            hrefOf={(episode) => hrefTo("runs", { episode, step: undefined }, params)}
          >
            {(each) => <EpisodeRow summary={summaries[each]} />}
          </EpisodeList>
        )}
      </section>
      <section className={styles.episode} aria-label="Episode">
        {shown !== undefined && (
          <EpisodePane
            index={index}
            position={shown}
            step={shown === position ? indexIn(params, "step") : undefined}
            browsing={browsing}
          />
        )}
      </section>
      {showsFacets && (
        <Dialog
          title="Filter"
          onClose={() => setShowsFacets(false)}
          actions={
            <Button variant="primary" onClick={() => setShowsFacets(false)}>
              Show {counted(positions.length, "episode")}
            </Button>
          }
        >
          <div className={styles.facetsInDialog}>{facets}</div>
        </Dialog>
      )}
    </div>
  );
}
