import type { ReactNode } from "react";
import type { Explanation } from "../../check/explain";
import type { Box } from "../../syntax/submission";
import { Notice } from "../components/Notice";
import { Tex } from "../components/Tex";
import { lighting } from "./pointing";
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

export function ReadTarget({ explanation: { target } }: Props): ReactNode {
  if (target === undefined) return null;
  const name = target.variables.length === 0 ? "f" : `f(${target.variables.map(({ latex }) => latex).join(", ")})`;
  return <Tex size="medium" latex={`${name} = ${target.asWritten}`} />;
}

export function ReadGiven({ explanation: { target } }: Props): ReactNode {
  if (target === undefined) return null;
  return (
    <>
      <Tex size="small" latex={target.given.map(({ latex }) => latex).join(",\\allowbreak\\quad ")} />
      {target.given.some(({ weakened }) => weakened) && (
        <p className={styles.caption}>Strict inequalities are weakened to ≥. What holds then holds for them too.</p>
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

/** What was refused in this box, and what was read there with a doubt. */
export function ReadingNotes({
  explanation: { fault, doubts, summands },
  box,
}: Props & { readonly box: Box }): ReactNode {
  const isRefused = fault?.box === box && fault.reason !== "empty" && summands.every((summand) => !summand.fault);
  const distinct = new Map(doubts.filter((doubt) => doubt.box === box).map((doubt) => [doubt.message, doubt]));
  return (
    <>
      {isRefused && box !== "certificate" && <Notice tone="warning">{fault.message}</Notice>}
      {[...distinct.values()].slice(0, MOST_DOUBTS).map((doubt) => (
        <div key={doubt.message} {...lighting([doubt])}>
          <Notice>{doubt.message}</Notice>
        </div>
      ))}
    </>
  );
}

const MOST_DOUBTS = 3;
