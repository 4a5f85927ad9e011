import type { ReactNode } from "react";
import { FLAGS, type Flag } from "../../episode/flags";
import type { DeadEnd, StepDetail } from "../../runs/analysis";
import { Expression, OpenInCheck } from "./Expression";
import styles from "./Step.module.css";

interface StepFlagProps {
  readonly flag: Flag;
  readonly detail: StepDetail | null;
  readonly deadEnd: DeadEnd | null;
}

/** What the audit found on a step, with the mathematics that shows it. */
export function StepFlag({ flag: { kind, message }, detail, deadEnd }: StepFlagProps): ReactNode {
  const expected = detail?.kind === "result" ? detail.expected : undefined;
  const [caption, evidence] =
    kind === "dead-end"
      ? ["Remainder", deadEnd?.remainder]
      : ["The tool returns", kind === "wrong-observation" && expected];
  return (
    <div className={styles.flag} data-tone="warning">
      <p>
        <strong>{FLAGS[kind]}.</strong> {message}
      </p>
      {evidence && (
        <div className={styles.evidence}>
          <span>{caption}</span>
          <Expression formula={evidence} />
          <OpenInCheck polynomial={evidence.text} />
        </div>
      )}
    </div>
  );
}
