import { Download } from "lucide-react";
import { type ReactNode, useState } from "react";
import { PAPER_TEST } from "../../tasks/dataset-plan";
import { TASK_NAMES } from "../../tasks/problem";
import { Button } from "../components/Button";
import { Loading } from "../components/EmptyState";
import { Notice } from "../components/Notice";
import { Page } from "../components/Page";
import { wholeNumberIn } from "../components/whole-number";
import { useJob } from "../engine";
import { Attempt } from "./Attempt";
import { DatasetDialog } from "./DatasetDialog";
import { useTasksParams } from "./draft";
import { type Place, ProblemPanel } from "./ProblemPanel";
import { TaskList } from "./TaskList";
import styles from "./TasksScreen.module.css";

/** `#/tasks?task=gcd&seed=2025&index=3`, with the answer beside. Users keep these links, so no key changes meaning. */
export function TasksScreen(): ReactNode {
  const params = useTasksParams();
  const task = TASK_NAMES.find((name) => name === params.get("task")) ?? "ordering";
  const place: Place = {
    task,
    seed: wholeNumberIn(params.get("seed")) ?? PAPER_TEST.seed,
    index: wholeNumberIn(params.get("index")) ?? 0,
  };
  const drawn = useJob("drawItem", [place.task, place.seed, place.index], { keepPrevious: true });
  const [downloading, setDownloading] = useState(false);
  return (
    <Page
      title="Tasks"
      lead="The paper’s nine tasks. Answer one, and see it checked and rewarded exactly as a model would be."
      actions={
        <Button icon={Download} onClick={() => setDownloading(true)}>
          Download a dataset
        </Button>
      }
    >
      <div className={styles.layout}>
        <TaskList task={place.task} seed={place.seed} />
        <div className={styles.work}>
          {drawn.error && <Notice tone="danger">The problem could not be drawn. {drawn.error.message}</Notice>}
          {drawn.isPending && <Loading>Drawing a problem…</Loading>}
          {drawn.data && <ProblemPanel item={drawn.data} place={place} />}
          {drawn.data && <Attempt key={drawn.data.id} item={drawn.data} />}
        </div>
      </div>
      {downloading && <DatasetDialog task={place.task} onClose={() => setDownloading(false)} />}
    </Page>
  );
}
