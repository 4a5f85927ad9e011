import type { ReactNode } from "react";
import type { Explanation } from "../../explain/explanation";
import type { Shown } from "../../explain/shown";
import type { Box } from "../../syntax/typed/statement/statement";
import { Tex } from "../components/Tex";
import { lighting } from "./editor/pointing";
import styles from "./ReadAs.module.css";
import { SummandMark } from "./verdict/SummandMark";

type Props = { readonly explanation: Explanation };

export function ReadAs({ caption, children }: { readonly caption: string; readonly children: ReactNode }): ReactNode {
  return (
    <div className={styles.readAs}>
      <span className={styles.caption}>{caption}</span>
      <div>{children}</div>
    </div>
  );
}

/** A refusal stands where the reading would, so that the boxes below don't jump while one types. */
function Refusal({ explanation: { fault }, box }: Props & { readonly box: Box }): ReactNode {
  if (fault?.box !== box || fault.reason === "empty") return null;
  return <p className={styles.refusal}>{fault.message}</p>;
}

export function ReadTarget({ explanation }: Props): ReactNode {
  const { target } = explanation;
  if (target === undefined) return <Refusal explanation={explanation} box="polynomial" />;
  const name = target.variables.length === 0 ? "f" : `f(${target.variables.map(({ latex }) => latex).join(", ")})`;
  return <Tex size="medium" latex={target.goals ? listOf(target.goals) : `${name} = ${target.f.latex}`} />;
}

function listOf(formulas: readonly Shown[]): string {
  return formulas.map(({ latex }) => latex).join(",\\allowbreak\\quad ");
}

/** All that is assumed, wherever it was typed, and what the claim's own quotients and roots need. */
export function ReadGiven({ explanation }: Props): ReactNode {
  const { target } = explanation;
  if (target === undefined) return <Refusal explanation={explanation} box="given" />;
  return (
    <>
      {target.given.length > 0 && <Tex size="small" latex={listOf(target.given)} />}
      {target.domain.length > 0 && (
        <Tex size="small" latex={`\\textsf{\\footnotesize defined where }\\; ${listOf(target.domain)}`} />
      )}
    </>
  );
}

export function ReadSummands({ explanation: { summands, moreSummands, multiplier } }: Props): ReactNode {
  if (summands.length === 0) return null;
  return (
    <>
      <ol className={styles.summands} aria-label="Summands as read">
        {summands.map((summand, index) => (
          <li key={index} data-faulty={summand.fault !== undefined} {...lighting([summand])}>
            <SummandMark index={index} />
            <Tex size="small" latex={summand.latex} />
          </li>
        ))}
        {moreSummands > 0 && <li className={styles.caption}>and {moreSummands.toLocaleString("en-US")} more</li>}
      </ol>
      {multiplier !== undefined && (
        <Tex size="small" latex={`\\textsf{\\footnotesize all divided by }\\; M = ${multiplier}`} />
      )}
    </>
  );
}
