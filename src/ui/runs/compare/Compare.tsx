import { ArrowLeftRight, ArrowRight, GitCompareArrows } from "lucide-react";
import { type ReactNode, useMemo } from "react";
import { compareRuns } from "../../../runs/statistics/compare";
import type { StoredRun } from "../../../runs/store/run-store";
import { LinkButton } from "../../components/Button";
import { EmptyState, Loading } from "../../components/EmptyState";
import { Select } from "../../components/Field";
import { Notice } from "../../components/Notice";
import { Tabs } from "../../components/Tabs";
import { hrefTo, navigate, useRoute } from "../../route";
import { describeStorageError } from "../../storage/database";
import { type RunIndex, useRunIndex } from "../../storage/summaries";
import { runLinked } from "../parts/links";
import { useExamination } from "../run/examination";
import { RunBadges } from "../run/RunBadges";
import styles from "./Compare.module.css";
import { CHANGES, type Change, compareHref } from "./changes";
import { PairedSummary } from "./PairedSummary";
import { Pairs } from "./Pairs";

/** The open run comes first, so "fixed" means verified only in the other. */
export function Compare({ index, runs }: { readonly index: RunIndex; readonly runs: readonly StoredRun[] }): ReactNode {
  const { params } = useRoute();
  const { run } = index;
  const others = runs.filter(({ id }) => id !== run.id);
  const other = runLinked(others, params.get("with") ?? "");
  if (other === undefined) {
    const choices = others.slice(0, MOST_CHOICES).map(({ id, name }) => (
      <LinkButton key={id} href={compareHref(run.id, id)}>
        {name}
      </LinkButton>
    ));
    return (
      <EmptyState
        icon={GitCompareArrows}
        title={others.length === 0 ? "Comparing takes a second run" : `Compare ${run.name} with…`}
        actions={others.length === 0 ? <LinkButton href={hrefTo("runs")}>Import one</LinkButton> : choices}
      >
        Episodes are paired by their polynomial, however it is written and whatever its id.
      </EmptyState>
    );
  }
  const change = (Object.keys(CHANGES) as Change[]).find((name) => name === params.get("change"));
  return (
    <>
      <div className={styles.chooser}>
        <strong>{run.name}</strong>
        <ArrowRight role="img" aria-label="to" />
        <Select
          aria-label="Second run"
          value={other.id}
          options={others.map(({ id, name }) => ({ value: id, label: name }))}
          onChange={(id) => navigate(compareHref(run.id, id))}
        />
        <RunBadges run={other} />
        <LinkButton variant="quiet" icon={ArrowLeftRight} label="Swap the runs" href={compareHref(other.id, run.id)} />
        <Tabs
          label="Paired problems"
          tabs={[
            { title: "Summary", href: compareHref(run.id, other.id), isCurrent: change === undefined },
            ...Object.entries(CHANGES).map(([name, title]) => ({
              title,
              href: hrefTo("runs", { change: name, episode: undefined, step: undefined }, params),
              isCurrent: name === change,
            })),
          ]}
        />
      </div>
      <Paired key={other.id} a={index} other={other.id} change={change} />
    </>
  );
}

const MOST_CHOICES = 60;

function Paired({
  a,
  other,
  change,
}: {
  readonly a: RunIndex;
  readonly other: string;
  readonly change: Change | undefined;
}): ReactNode {
  const { data: b, error } = useRunIndex(other);
  useExamination(b ?? undefined);
  const comparison = useMemo(() => b && compareRuns(a.summaries, b.summaries), [a.summaries, b]);
  if (error !== null) return <Notice tone="danger">The second run can't be read. {describeStorageError(error)}</Notice>;
  if (!b || !comparison) return <Loading>Pairing the problems…</Loading>;
  if (comparison.problems === 0) {
    return (
      <EmptyState icon={GitCompareArrows} title="These runs share no graded problem">
        A comparison pairs the episodes that have the same polynomial.
      </EmptyState>
    );
  }
  return change === undefined ? (
    <PairedSummary a={a} b={b} comparison={comparison} />
  ) : (
    <Pairs a={a} b={b} comparison={comparison} change={change} />
  );
}
