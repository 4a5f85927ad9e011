import { Inbox } from "lucide-react";
import { type ReactNode, useMemo } from "react";
import { overviewOf } from "../../../runs/overview";
import { EmptyState } from "../../components/EmptyState";
import type { StoredRun } from "../../storage/database";
import type { RunIndex } from "../../storage/summaries";
import { backlogOf } from "../run/examination";
import { wordingTask } from "../wording";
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
  const overview = useMemo(() => overviewOf(summaries), [summaries]);
  const names = useMemo(() => breakdownsOf(summaries), [summaries]);
  if (summaries.length === 0) return <EmptyState icon={Inbox} title="This run has no episodes yet" />;
  const task = wordingTask(summaries);
  const hasBreakdown = overview.graded > 0 && names.length > 0;
  return (
    <div className={styles.overview}>
      <OutcomesPanel run={run} overview={overview} task={task} />
      {task !== "sos" && <TaskTables index={index} runs={runs} />}
      {hasBreakdown && (
        <div className={styles.major}>
          <StrataPanel
            run={run}
            summaries={summaries}
            names={names}
            task={task}
            hasUngraded={overview.outcomes.ungraded > 0}
          />
        </div>
      )}
      <div className={styles.minor}>
        {hasBreakdown && <HeatMapPanel run={run} summaries={summaries} names={names} />}
        <FlagsPanel run={run} overview={overview} isPartial={backlogOf(index) !== undefined} />
      </div>
      {overview.toolCalls > 0 && (
        <div className={styles.calls}>
          {overview.callCounts.length > 0 && <CallCountsPanel run={run} overview={overview} />}
          {overview.callCounts.length > 0 && <BudgetPanel run={run} overview={overview} />}
          <ToolsPanel run={run} overview={overview} />
        </div>
      )}
    </div>
  );
}
