import { Superscript } from "lucide-react";
import type { ReactNode } from "react";
import type { Explanation } from "../../explain/explanation";
import { Button } from "../components/Button";
import { Notice } from "../components/Notice";
import { useJob } from "../engine";
import { CounterexampleNotice } from "./CounterexampleNotice";
import { editDraft, replaceDraft } from "./draft";
import type { Checked } from "./useExplanation";
import { draftHeading, REFUTED } from "./verdict/heading";
import { RepairNotice } from "./verdict/RepairNotice";
import styles from "./verdict/Verdict.module.css";
import { VerdictBody } from "./verdict/VerdictBody";
import { VerdictCard } from "./verdict/VerdictCard";
import { Words } from "./verdict/Words";

type Props = { readonly checked: Checked };

export function VerdictPanel({ checked }: Props): ReactNode {
  const { submission, explanation, counterexample, stale, error } = checked;
  const heading = draftHeading(checked);
  const isMendable =
    explanation?.heading.sort === "open" ? explanation.remainder === undefined : explanation?.verdict === "identity";
  const isWrong = isMendable || explanation?.summands.some(({ fault }) => fault);
  const { data: repair } = useJob("repair", isWrong && !stale && !counterexample ? [submission] : undefined);
  if (error) {
    return (
      <VerdictCard heading={heading}>
        <p>{error.message} Your text is kept, and the next change is checked afresh.</p>
      </VerdictCard>
    );
  }
  if (explanation === undefined) return <VerdictCard heading={heading}>{null}</VerdictCard>;
  if (heading === REFUTED && counterexample) {
    return (
      <VerdictCard heading={heading} stale={stale}>
        <p className={styles.conclusion}>
          <Words sentence={counterexample.sentence} />
        </p>
      </VerdictCard>
    );
  }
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
      <Choices checked={checked} />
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

/** Each reading of ambiguous text, as the edit that settles it. */
function Choices({ checked: { explanation, stale } }: Props): ReactNode {
  const fault = explanation?.fault;
  if (fault?.choices === undefined) return null;
  return (
    <ul className={styles.choices} aria-label="Readings">
      {fault.choices.map(({ meaning, excerpt, text }) => (
        <li key={meaning}>
          <Button disabled={stale} onClick={() => editDraft({ [fault.box]: text })}>
            {meaning}
          </Button>
          <code>{excerpt}</code>
        </li>
      ))}
    </ul>
  );
}

function Invitation({ explanation }: { readonly explanation: Explanation }): ReactNode {
  return (
    <p className={styles.conclusion}>
      {explanation.target === undefined
        ? "Paste a polynomial, an inequality or a whole problem, in plain text, LaTeX or Unicode."
        : "Write f as a sum of squares, or a proof in steps. The verdict follows as you type."}
    </p>
  );
}
