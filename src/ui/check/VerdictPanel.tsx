import { Superscript } from "lucide-react";
import type { ReactNode } from "react";
import type { Counterexample } from "../../check/counterexample";
import type { Explanation } from "../../check/explain";
import { Button } from "../components/Button";
import { Notice } from "../components/Notice";
import { useJob } from "../engine";
import { CounterexampleNotice } from "./CounterexampleNotice";
import { replaceDraft } from "./draft";
import type { Checked } from "./useExplanation";
import { draftHeading } from "./verdict/heading";
import { RepairNotice } from "./verdict/RepairNotice";
import styles from "./verdict/Verdict.module.css";
import { VerdictBody } from "./verdict/VerdictBody";
import { VerdictCard } from "./verdict/VerdictCard";

interface Props {
  readonly checked: Checked;
  readonly counterexample: Counterexample | undefined;
}

export function VerdictPanel({ checked, counterexample }: Props): ReactNode {
  const { submission, explanation, stale, error } = checked;
  const heading = draftHeading(checked);
  const isWrong = explanation?.verdict === "identity" || explanation?.summands.some(({ fault }) => fault);
  const { data: repair } = useJob("repair", isWrong && !stale && !counterexample ? [submission] : undefined);
  if (error) {
    return (
      <VerdictCard heading={heading}>
        <p>{error.message} Your text is kept, and the next change is checked afresh.</p>
      </VerdictCard>
    );
  }
  if (explanation === undefined) return <VerdictCard heading={heading}>{null}</VerdictCard>;
  const { unflattened } = explanation;
  return (
    <VerdictCard heading={heading} stale={stale}>
      {unflattened ? (
        <Notice
          tone="accent"
          icon={Superscript}
          actions={
            <Button variant="primary" disabled={stale} onClick={() => replaceDraft(unflattened, "Exponents restored")}>
              Restore them
            </Button>
          }
        >
          Was this copied from a PDF? Its exponents seem to be flattened.
        </Notice>
      ) : (
        counterexample && <CounterexampleNotice counterexample={counterexample} />
      )}
      {explanation.fault?.reason === "empty" ? (
        <Invitation explanation={explanation} />
      ) : (
        <VerdictBody explanation={explanation} />
      )}
      {repair && (
        <RepairNotice
          repair={repair}
          actions={
            <Button variant="primary" onClick={() => replaceDraft(repair.rewrite, "Fix applied")}>
              Apply the fix
            </Button>
          }
        />
      )}
    </VerdictCard>
  );
}

function Invitation({ explanation }: { readonly explanation: Explanation }): ReactNode {
  return (
    <p className={styles.conclusion}>
      {explanation.target === undefined
        ? "Paste a polynomial or an inequality, in plain text, LaTeX or Unicode. A whole identity in one box works too."
        : "Write f as a sum of squares with positive weights. The verdict, and what is left to cover, follow as you type."}
    </p>
  );
}
