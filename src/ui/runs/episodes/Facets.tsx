import { memo, type ReactNode, useMemo, useState } from "react";
import type { Outcome } from "../../../episode/outcome";
import { columnOf } from "../../../runs/columns";
import { type FacetName, facetNamed, fieldFacets } from "../../../runs/facets";
import { countText } from "../../../runs/figures";
import { type FacetCount, type Filter, facetCounts } from "../../../runs/filter";
import type { EpisodeSummary } from "../../../runs/summary";
import { facetWord, wordingTask } from "../../../runs/wording";
import type { TaskName } from "../../../tasks/problem";
import { OUTCOME_ICONS } from "../../components/outcome-icons";
import { useAfterPaint } from "../../paint";
import { changeList } from "../parts/links";
import styles from "./Facets.module.css";

const OPEN: readonly FacetName[] = [
  "outcome",
  "task",
  "check",
  "kind",
  "flag",
  "degree",
  "squares",
  "variables",
  "tag",
];
const FOLDED: readonly FacetName[] = [
  "oneFactorization",
  "calls",
  "tool",
  "firstTry",
  "stop",
  "player",
  "source",
  "answer",
  "trainingStep",
];

/** These say nothing in a run where every episode has the same value. */
const ONLY_IF_VARIED: readonly FacetName[] = ["task", "player", "source", "answer"];

interface FacetsProps {
  readonly summaries: readonly EpisodeSummary[];
  readonly filter: Filter;
  readonly within: Uint32Array | undefined;
}

export const Facets = memo(function Facets({ summaries, filter, within }: FacetsProps): ReactNode {
  const [toggled, setToggled] = useState<Partial<Record<FacetName, boolean>>>({});
  const names = useMemo(() => {
    const varied = (name: FacetName): boolean =>
      new Set(columnOf(summaries, name).sets.flat()).size > Number(ONLY_IF_VARIED.includes(name));
    return [...[...OPEN, ...FOLDED].filter(varied), ...fieldFacets(summaries)];
  }, [summaries]);
  // A folded facet is not counted: a metadata field may have a value for every episode.
  const open = names.filter((name) => toggled[name] ?? (OPEN.includes(name) || name in filter)).join("\0");
  // The list answers a click first. The counts take a pass over the run each, and come a frame later.
  const counted = useAfterPaint(filter);
  const counts = useMemo(
    () => facetCounts(summaries, counted, open === "" ? [] : (open.split("\0") as FacetName[]), within),
    [summaries, counted, open, within],
  );
  return (
    <div className={styles.facets}>
      {names.map((name) => (
        <details
          key={name}
          open={counts.has(name)}
          onToggle={({ currentTarget: { open: isOpen } }) => {
            if (isOpen !== counts.has(name)) setToggled({ ...toggled, [name]: isOpen });
          }}
        >
          <summary>{facetNamed(name).label}</summary>
          <Values
            task={wordingTask(summaries)}
            name={name}
            counts={counts.get(name) ?? []}
            isWide={summaries.length >= WIDE_FROM}
            chosen={filter[name] ?? []}
          />
        </details>
      ))}
    </div>
  );
});

/** From so many episodes, a count may outgrow the tile of a number. */
const WIDE_FROM = 100_000;

const MOST_VALUES = 40;

interface ValuesProps {
  readonly task: TaskName;
  readonly name: FacetName;
  readonly counts: readonly FacetCount[];
  readonly chosen: readonly string[];
  readonly isWide: boolean;
}

function Values({ task, name, counts, chosen, isWide }: ValuesProps): ReactNode {
  // Each kind belongs to one outcome, so choosing an outcome should leave only its own kinds.
  const hidesEmpty = name === "kind" || counts.length > MOST_VALUES;
  const listed = counts.filter(({ value, count }) => count > 0 || !hidesEmpty || chosen.includes(value));
  const shown = listed.filter(({ value }, i) => i < MOST_VALUES || chosen.includes(value));
  const isNumeric = shown.every(({ value }) => /^\d{1,3}$/.test(value));
  const toggle = (value: string): void =>
    changeList({ [name]: chosen.includes(value) ? chosen.filter((each) => each !== value) : [...chosen, value] });
  return (
    <fieldset className={styles.values} data-numeric={isNumeric} data-wide={isWide} aria-label={facetNamed(name).label}>
      {shown.map(({ value, count }) => {
        const Icon = name === "outcome" ? OUTCOME_ICONS[value as Outcome] : undefined;
        return (
          <button
            key={value}
            type="button"
            aria-pressed={chosen.includes(value)}
            data-empty={count === 0}
            onClick={() => toggle(value)}
          >
            {Icon && <Icon aria-hidden data-tone={value} />}
            <span>{facetWord(name, value, task)}</span> <span>{countText(count)}</span>
          </button>
        );
      })}
      {listed.length > shown.length && <p>and {countText(listed.length - shown.length)} more: search for one</p>}
    </fieldset>
  );
}
