import { Check, Circle, CircleCheck, CircleX, X } from "lucide-react";
import type { ReactNode } from "react";
import { wrapAnswer } from "../../tasks/answer";
import { type Graded, limitFailure } from "../../tasks/grade";
import type { Item } from "../../tasks/registry";
import { Badge } from "../components/Badge";
import { Loading } from "../components/EmptyState";
import { Panel } from "../components/Panel";
import { Tex } from "../components/Tex";
import { useJob } from "../engine";
import styles from "./GradePanel.module.css";
import { RewardTerms } from "./RewardTerms";

interface GradePanelProps {
  readonly item: Item;
  readonly response: string | undefined;
}

export function GradePanel({ item, response }: GradePanelProps): ReactNode {
  // The reference reaches every check and every term, so its grade lists them all before there is an answer.
  const outline = useJob("gradeResponse", [item, wrapAnswer(item.reference)]).data;
  const query = useJob("gradeResponse", response === undefined ? undefined : [item, response], {
    pool: "typing",
    keepPrevious: response !== undefined,
  });
  const latest = query.error ? limitFailure(query.error.message) : query.data;
  const grade = latest?.kind === "graded" ? latest : undefined;
  const isStale = query.isPlaceholderData;
  return (
    <Panel
      title="Checks and reward"
      actions={
        <span role="status">
          {grade === undefined || isStale ? (
            <Badge>{response === undefined ? "No answer yet" : "Checking…"}</Badge>
          ) : (
            <Badge tone={grade.accepted ? "verified" : "danger"} icon={grade.accepted ? CircleCheck : CircleX}>
              {grade.accepted ? "Accepted" : "Rejected"}
            </Badge>
          )}
        </span>
      }
    >
      {outline?.kind === "graded" ? (
        <div className={styles.grade} data-stale={isStale}>
          <Checks outline={outline} grade={grade} />
          <RewardTerms task={item.task} outline={outline} grade={grade} />
        </div>
      ) : (
        <Loading />
      )}
    </Panel>
  );
}

function Checks({ outline, grade }: { readonly outline: Graded; readonly grade?: Graded }): ReactNode {
  const reached = new Map(grade?.checks.map((check) => [check.name, check]));
  const all = new Map([...outline.checks.map((check) => [check.name, check] as const), ...reached]);
  return (
    <ul className={styles.checks} aria-label="Checks">
      {[...all.values()].map(({ name, label, detail, latex }) => {
        const passed = reached.get(name)?.passed;
        const [Icon, tone, word] =
          passed === undefined
            ? [Circle, "ungraded", "not checked"]
            : passed
              ? [Check, "verified", "passed"]
              : [X, "danger", "failed"];
        return (
          <li key={name} data-tone={tone}>
            <Icon role="img" aria-label={word} />
            <div>
              {label}
              {detail && <div className={styles.detail}>{latex ? <Tex latex={latex} size="small" /> : detail}</div>}
            </div>
          </li>
        );
      })}
    </ul>
  );
}
