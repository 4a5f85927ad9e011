import { Inbox } from "lucide-react";
import { type ReactNode, useMemo } from "react";
import { OUTCOMES, type Outcome } from "../../../episode/outcome";
import { counted } from "../../../runs/figures";
import { gradedByProblem, isVerified, verifiedIn } from "../../../runs/statistics/problems";
import { EmptyState } from "../../components/EmptyState";
import { Select } from "../../components/Field";
import { hrefTo, useRoute } from "../../route";
import type { RunIndex } from "../../storage/summaries";
import { EpisodeList } from "../episodes/EpisodeList";
import list from "../episodes/EpisodeList.module.css";
import panes from "../episodes/Panes.module.css";
import { Preview } from "../episodes/Preview";
import { SideBySide } from "../episodes/SideBySide";
import styles from "../episodes/SideBySide.module.css";
import { useBrowsing } from "../episodes/useBrowsing";
import { useChosenEpisode } from "../parts/episode-link";
import { changeList } from "../parts/links";

const SHOWS = {
  all: { label: "All", test: (): boolean => true },
  mixed: { label: "Sometimes verified", test: (share: number): boolean => share > 0 && share < 1 },
  never: { label: "Never verified", test: (share: number): boolean => share === 0 },
  always: { label: "Always verified", test: (share: number): boolean => share === 1 },
};

/** The graded rollouts of each problem, with a verified and a failed one side by side. A problem goes by its first. */
export function Problems({ index }: { readonly index: RunIndex }): ReactNode {
  const { summaries } = index;
  const { params } = useRoute();
  const show = (Object.keys(SHOWS) as (keyof typeof SHOWS)[]).find((name) => name === params.get("show")) ?? "all";
  const problems = useMemo(
    () => new Map(gradedByProblem(summaries).map((rollouts) => [rollouts[0], rollouts])),
    [summaries],
  );
  const positions = useMemo(
    () =>
      Uint32Array.from(
        [...problems.values()].filter((each) => SHOWS[show].test(verifiedIn(summaries, each) / each.length)),
        ([first]) => first,
      ),
    [problems, summaries, show],
  );
  const chosen = useChosenEpisode(index);
  const rollouts = useMemo(
    () => [...problems.values()].find((each) => each.includes(chosen ?? -1)) ?? problems.get(positions[0]),
    [problems, positions, chosen],
  );
  const browsing = useBrowsing(positions, rollouts?.[0]);
  if (problems.size === 0) return <EmptyState icon={Inbox} title="This run has no graded episode" />;

  const sides = [true, false].map((isRight) => {
    const own = rollouts?.filter((i) => isVerified(summaries[i]) === isRight) ?? [];
    return {
      title: isRight ? "Passed" : "Failed",
      index,
      rollouts: own,
      first: own.find((i) => i === chosen) ?? own[0],
    };
  });
  return (
    <div className={panes.panes} data-chosen={chosen !== undefined}>
      <section className={`${panes.list} ${styles.list}`} aria-label="Problems">
        <div className={styles.count}>
          <span role="status">{counted(positions.length, "problem")}</span>
          <Select
            aria-label="Show"
            value={show}
            options={Object.entries(SHOWS).map(([value, { label }]) => ({ value, label }))}
            onChange={(value) => changeList({ show: value })}
          />
        </div>
        <EpisodeList
          positions={positions}
          place={browsing.place}
          hrefOf={(episode) => hrefTo("runs", { episode }, params)}
        >
          {(first) => {
            const own = problems.get(first) ?? [];
            return (
              <>
                <span className={list.heading}>
                  <span className={list.id}>
                    {verifiedIn(summaries, own)} of {own.length} verified
                  </span>
                  <span className={styles.pips} aria-hidden>
                    {pipsOf(own.map((i) => summaries[i].outcome)).map((outcome, n) => (
                      <i key={n} style={{ background: `var(--${outcome}-fill)` }} />
                    ))}
                  </span>
                </span>
                <span className={list.preview} aria-hidden>
                  <Preview problemKey={summaries[first].key ?? ""} />
                </span>
              </>
            );
          }}
        </EpisodeList>
      </section>
      <section className={panes.episode} aria-label="Rollouts">
        {rollouts && (
          <SideBySide
            key={`${index.run.layout} ${rollouts[0]}`}
            sides={sides.filter((side) => side.rollouts.length > 0)}
            browsing={browsing}
          />
        )}
      </section>
    </div>
  );
}

const MOST_PIPS = 12;

/** One for each rollout or, of many, an even sample. */
function pipsOf(outcomes: readonly Outcome[]): Outcome[] {
  const sorted = outcomes.toSorted((a, b) => OUTCOMES.indexOf(a) - OUTCOMES.indexOf(b));
  const length = Math.min(MOST_PIPS, sorted.length);
  return Array.from({ length }, (_, n) => sorted[Math.floor(((n + 0.5) * sorted.length) / length)]);
}
