import type { ReactNode } from "react";
import type { Explanation } from "../../../explain/explanation";
import { Tex } from "../../components/Tex";
import { lighting } from "../editor/pointing";
import { DifferenceView } from "./DifferenceView";
import { StepList } from "./StepList";
import { SummandMark } from "./SummandMark";
import styles from "./Verdict.module.css";
import { Words } from "./Words";

type Props = { readonly explanation: Explanation };

/** Everything that is said under a verdict's heading. `whose` is what the certificate is called. */
export function VerdictBody({ explanation, whose = "yours" }: Props & { readonly whose?: string }): ReactNode {
  const { steps, summary, fault, difference, multiplier, summands, remainder } = explanation;
  const left = multiplier === undefined ? "f" : "M f";
  return (
    <>
      {steps.length > 0 ? <StepList steps={steps} /> : <Identity explanation={explanation} />}
      <Faults explanation={explanation} />
      {summary.map((sentence, index) => (
        <p
          key={index}
          className={fault && index === 0 && summands.length === 0 ? undefined : styles.conclusion}
          {...lighting(fault ? [fault] : [])}
        >
          <Words sentence={sentence} />
        </p>
      ))}
      {multiplier && (difference || remainder) && <Tex size="small" latex={`M = ${multiplier}`} />}
      {difference && (
        <DifferenceView difference={difference} names={[left, `\\text{${whose}}`]} whose={whose} summands={summands} />
      )}
      {remainder && (
        <div>
          <p className={styles.aside}>Left to cover, after the well-formed summands</p>
          <Tex size="medium" latex={`${left} - \\text{squares so far} = ${remainder.latex}`} />
        </div>
      )}
    </>
  );
}

function Identity({ explanation: { target, identity, multiplier } }: Props): ReactNode {
  if (target === undefined || identity === undefined) return null;
  const f = target.f.latex;
  const size = f.length + identity.length > 180 ? "medium" : "large";
  return (
    <div className={styles.identity}>
      <Tex size={size} latex={multiplier === undefined ? f : `${multiplier} \\cdot (${f})`} />
      <Tex size={size} latex={`\\mathord{=}\\nobreak\\; ${identity || 0}`} />
    </div>
  );
}

function Faults({ explanation: { summands } }: Props): ReactNode {
  const faulty = summands.flatMap((summand, index) =>
    summand.fault ? { ...summand, fault: summand.fault, index } : [],
  );
  if (faulty.length === 0) return null;
  return (
    <ul className={styles.faults}>
      {faulty.map((summand) => (
        <li key={summand.index} {...lighting([summand])}>
          <SummandMark index={summand.index} />
          <div>
            <Tex size="medium" latex={summand.latex} />
            <p>
              {summand.fault.message}
              {summand.fault.reason === "odd-power" && (
                <>
                  {" "}
                  Look at <code>{summand.fault.culprit}</code>.
                </>
              )}
            </p>
          </div>
        </li>
      ))}
    </ul>
  );
}
