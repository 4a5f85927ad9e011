import { CircleCheck, Download, LoaderCircle, Pencil } from "lucide-react";
import { type ReactNode, useState } from "react";
import type { Picks } from "../../logs/places";
import { countText, percentText } from "../../runs/figures";
import type { Depth } from "../../runs/summary";
import { Button } from "../components/Button";
import { Dialog } from "../components/Dialog";
import { Tabs } from "../components/Tabs";
import { hrefTo } from "../route";
import { useIsReadOnly } from "../storage/stores";
import type { RunIndex } from "../storage/summaries";
import { exportEpisodes } from "./export/files";
import { ReceiptView } from "./import/ReceiptView";
import { runHref } from "./parts/links";
import styles from "./RunPage.module.css";
import { DeleteRun } from "./run/DeleteRun";
import { backlogOf, useIsAuditWaiting } from "./run/examination";
import { PickDialog } from "./run/PickDialog";
import { RenameDialog } from "./run/RenameDialog";
import { aboutRun, RunBadges } from "./run/RunBadges";

export const VIEWS = { overview: "Overview", episodes: "Episodes", problems: "Problems", compare: "Compare" } as const;

export type View = keyof typeof VIEWS;

interface RunHeaderProps {
  readonly index: RunIndex;
  readonly view: View;
  readonly hasAuditStopped: boolean;
}

export function RunHeader({ index, view, hasAuditStopped }: RunHeaderProps): ReactNode {
  const { run } = index;
  const [dialog, setDialog] = useState<"receipt" | "rename" | keyof Picks>();
  const isReadOnly = useIsReadOnly(run.id);
  const close = (): void => setDialog(undefined);
  return (
    <header className={styles.header}>
      <div className={styles.title}>
        <a href={hrefTo("runs")}>All runs</a>
        <h1 title={aboutRun(run)}>{run.name}</h1>
        <RunBadges run={run} />
      </div>
      <Tabs
        label="Views of the run"
        tabs={Object.entries(VIEWS).map(([name, title]) => ({
          title,
          href: runHref(run.id, { view: name === "overview" ? undefined : name }),
          isCurrent: name === view,
          detail: name === "episodes" ? countText(run.episodes) : undefined,
        }))}
      />
      <div className={styles.actions}>
        {hasAuditStopped ? <p className={styles.audit}>Audit stopped</p> : <AuditStatus index={index} />}
        {run.receipt && (
          <Button variant="quiet" onClick={() => setDialog("receipt")}>
            Receipt
          </Button>
        )}
        {run.origin !== "live" && !isReadOnly && (
          <>
            <Button variant="quiet" onClick={() => setDialog("targetField")}>
              Target
            </Button>
            <Button variant="quiet" onClick={() => setDialog("answerPlace")}>
              Answer
            </Button>
          </>
        )}
        <Button variant="quiet" icon={Download} label="Export the run" onClick={() => exportEpisodes(index)} />
        {!isReadOnly && <Button variant="quiet" icon={Pencil} label="Rename" onClick={() => setDialog("rename")} />}
        <DeleteRun run={run} />
      </div>
      {dialog === "receipt" && (
        <Dialog wide title="Receipt" onClose={close}>
          <ReceiptView receipt={run.receipt ?? []} />
        </Dialog>
      )}
      {(dialog === "targetField" || dialog === "answerPlace") && (
        <PickDialog index={index} subject={dialog} onClose={close} />
      )}
      {dialog === "rename" && <RenameDialog run={run} onClose={close} />}
    </header>
  );
}

const STAGES: Record<Depth, string> = { grade: "Regrading", audit: "Auditing", search: "Finding dead ends" };

function AuditStatus({ index }: { readonly index: RunIndex }): ReactNode {
  const backlog = backlogOf(index);
  const isWaiting = useIsAuditWaiting(index.run);
  if (isWaiting && backlog !== undefined) return <p className={styles.audit}>Audit to follow</p>;
  const left = backlog?.chunks.reduce((total, { count }) => total + count, 0) ?? 0;
  return (
    <p className={styles.audit} data-busy={backlog !== undefined}>
      {backlog === undefined ? <CircleCheck aria-hidden /> : <LoaderCircle aria-hidden />}
      {backlog === undefined ? "Audited" : `${STAGES[backlog.depth]} ${percentText(1 - left / index.run.episodes, 0)}`}
    </p>
  );
}
