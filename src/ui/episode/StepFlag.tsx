import type { ReactNode } from "react";
import { FLAGS } from "../../episode/flags";
import type { ShownFlag } from "../../runs/analysis";
import { Expression, OpenInCheck, Words } from "./Expression";
import styles from "./Step.module.css";

/** What the audit found on a step, with the mathematics that shows it. */
export function StepFlag({ flag: { kind, sentence, evidence } }: { readonly flag: ShownFlag }): ReactNode {
  return (
    <div className={styles.flag} data-tone="warning">
      <p>
        <strong>{FLAGS[kind]}.</strong> <Words sentence={sentence} />
      </p>
      {evidence && (
        <div className={styles.evidence}>
          <span>{evidence.caption}</span>
          <Expression formula={evidence.formula} />
          <OpenInCheck polynomial={evidence.formula.text} />
        </div>
      )}
    </div>
  );
}
