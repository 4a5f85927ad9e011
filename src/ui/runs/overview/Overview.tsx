import { Inbox } from "lucide-react";
import { type ReactNode, useMemo } from "react";
import { countValues } from "../../../runs/filter";
import { overviewOf } from "../../../runs/overview";
import type { TaskName } from "../../../tasks/problem";
import { EmptyState } from "../../components/EmptyState";
import type { StoredRun } from "../../storage/database";
import type { RunIndex } from "../../storage/summaries";
import { backlogOf } from "../run/examination";
import { FlagsPanel, ToolsPanel } from "./AuditPanels";
import { BudgetPanel, CallCountsPanel } from "./CallPanels";
import { breakdownsOf } from "./FacetSelect";
import { HeatMapPanel } from "./HeatMapPanel";
import { OutcomesPanel } from "./OutcomesPanel";
import styles from "./Overview.module.css";
import { StrataPanel } from "./StrataPanel";
import { TaskTables } from "./TaskTables";

export function Overview({
  index,
  runs,
}: {
  readonly index: RunIndex;
  readonly runs: readonly StoredRun[];
}): ReactNode {
  const { summaries } = index;
  const run = index.run.id;
  const { overview, names, tasks } = useMemo(
    () => ({
      overview: overviewOf(summaries),
      names: breakdownsOf(summaries),
      tasks: countValues(summaries, "task").map(({ value }) => value as TaskName),
    }),
    [summaries],
  );
  if (summaries.length === 0) return <EmptyState icon={Inbox} title="This run has no episodes yet" />;
  const task = tasks.find((name) => name !== "sos") ?? "sos";
  const hasBreakdown = overview.graded > 0 && names.length > 0;
  const hasCalls = overview.toolCalls > 0;
  return (
    <div className={styles.overview}>
      <OutcomesPanel run={run} overview={overview} task={task} />
      {task !== "sos" && <TaskTables index={index} runs={runs} />}
      <div className={styles.major}>
        {hasBreakdown && (
          <StrataPanel
            run={run}
            summaries={summaries}
            names={names}
            task={task}
            hasUngraded={overview.outcomes.ungraded > 0}
          />
        )}
        {hasCalls && <ToolsPanel run={run} overview={overview} />}
      </div>
      <div className={styles.minor}>
        <FlagsPanel run={run} overview={overview} isPartial={backlogOf(index) !== undefined} />
        {hasBreakdown && <HeatMapPanel run={run} summaries={summaries} names={names} />}
        {hasCalls && overview.callCounts.length > 0 && <CallCountsPanel run={run} overview={overview} />}
        {hasCalls && overview.callCounts.length > 0 && <BudgetPanel run={run} overview={overview} />}
      </div>
    </div>
  );
}
