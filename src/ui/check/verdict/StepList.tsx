import { Check, CircleHelp, type LucideIcon, Minus, X } from "lucide-react";
import { type CSSProperties, type ReactNode, useState } from "react";
import type { Mark, ShownStep } from "../../../explain/steps";
import type { Tone } from "../../components/Badge";
import { Tex } from "../../components/Tex";
import { lighting } from "../editor/pointing";
import { DifferenceView } from "./DifferenceView";
import styles from "./Verdict.module.css";
import { Words } from "./Words";

const MARKS: Record<Mark, { readonly icon: LucideIcon; readonly tone: Tone; readonly label: string }> = {
  holds: { icon: Check, tone: "verified", label: "Holds" },
  false: { icon: X, tone: "identity", label: "False" },
  unjustified: { icon: CircleHelp, tone: "structural", label: "Not justified" },
  unchecked: { icon: Minus, tone: "neutral", label: "Not checked" },
};

/** Past these, only the steps that fail are listed. */
const MOST_STEPS = 60;

export function StepList({ steps }: { readonly steps: readonly ShownStep[] }): ReactNode {
  return (
    <ol className={styles.steps} aria-label="Steps">
      {steps.map((step, index) => (index < MOST_STEPS || step.says) && <StepRow key={index} step={step} />)}
    </ol>
  );
}

function StepRow({ step }: { readonly step: ShownStep }): ReactNode {
  const { mark, depth, lead, formula, continues, says, filled, difference } = step;
  const { icon: Icon, tone, label } = MARKS[mark];
  const [isOpen, setOpen] = useState(false);
  return (
    <li data-tone={tone} data-mark={mark} style={{ "--depth": depth } as CSSProperties} {...lighting([step])}>
      <Icon aria-label={label} />
      <div>
        <p data-continues={continues}>
          {lead && <span className={styles.lead}>{lead} </span>}
          {formula && <Tex latex={`\\displaystyle ${formula.latex}`} />}
        </p>
        {says && (
          <p className={styles.point}>
            <Words sentence={says} />
          </p>
        )}
        {difference && (
          <DifferenceView difference={difference} names={["\\text{left}", "\\text{right}"]} whose="right" />
        )}
        {filled && (
          <details className={styles.filled} onToggle={(event) => setOpen(event.currentTarget.open)}>
            <summary>{filled.method}</summary>
            {isOpen && <Tex size="small" latex={`\\text{the difference} = ${filled.gap.latex}`} />}
          </details>
        )}
      </div>
    </li>
  );
}
