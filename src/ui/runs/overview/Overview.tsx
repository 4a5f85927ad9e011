import { Inbox } from "lucide-react";
import { memo, type ReactNode, useMemo } from "react";
import { overviewOf } from "../../../runs/statistics/overview";
import { trainingCurve } from "../../../runs/statistics/training";
import type { EpisodeSummary } from "../../../runs/summary";
import { hasDirectTasks, wordingTask } from "../../../runs/wording";
import { EmptyState } from "../../components/EmptyState";
import figures from "../parts/Figures.module.css";
import { FlagsPanel, ToolsPanel } from "./AuditPanels";
import { BudgetPanel, CallCountsPanel } from "./CallPanels";
import { breakdownsOf } from "./FacetSelect";
import { HeatMapPanel } from "./HeatMapPanel";
import { OutcomesPanel } from "./OutcomesPanel";
import styles from "./Overview.module.css";
import { PassPanel, SpendingPanel } from "./RolloutPanels";
import { StrataPanel } from "./StrataPanel";
import { TaskTables } from "./TaskTables";
import { TrainingPanel } from "./TrainingPanel";

interface OverviewProps {
  readonly run: string;
  readonly summaries: readonly EpisodeSummary[];
  readonly isAuditing: boolean;
}

/** Memoized, since an import or an audit changes the page around it more often than its figures. */
export const Overview = memo(function Overview({ run, summaries, isAuditing }: OverviewProps): ReactNode {
  const overview = useMemo(() => overviewOf(summaries), [summaries]);
  const names = useMemo(() => breakdownsOf(summaries), [summaries]);
  const training = useMemo(() => trainingCurve(summaries), [summaries]);
  if (summaries.length === 0) return <EmptyState icon={Inbox} title="This run has no episodes yet" />;
  const task = wordingTask(summaries);
  const hasRates = overview.graded > 0 && overview.warning === undefined;
  const hasPass = hasRates && overview.passAtK.length > 1;
  const hasBreakdown = hasRates && names.length > 0;
  return (
    <div className={`${figures.panels} ${styles.overview}`}>
      <OutcomesPanel run={run} overview={overview} task={task} />
      {hasDirectTasks(summaries) && <TaskTables run={run} />}
      {hasRates && training.length > 0 && <TrainingPanel run={run} points={training} task={task} />}
      {(hasPass || overview.spending.length > 0) && (
        <div className={styles.calls}>
          {hasPass && <PassPanel run={run} overview={overview} poolsSteps={training.length > 0} />}
          {overview.spending.length > 0 && <SpendingPanel run={run} overview={overview} task={task} />}
        </div>
      )}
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
        <FlagsPanel run={run} overview={overview} isPartial={isAuditing} />
      </div>
      {overview.toolCalls > 0 && (
        <div className={styles.calls}>
          {overview.callCounts.length > 0 && <CallCountsPanel run={run} overview={overview} />}
          {hasRates && overview.callCounts.length > 0 && <BudgetPanel run={run} overview={overview} />}
          <ToolsPanel run={run} overview={overview} />
        </div>
      )}
    </div>
  );
});
