import type { ReactNode } from "react";
import type { EpisodeEvent } from "../../episode/episode";
import type { EpisodeAnalysis, Formula, Passage, StepDetail } from "../../runs/analysis";
import { abbreviated } from "./abbreviate";
import { Expression } from "./Expression";
import { LogText } from "./LogText";
import { Prose } from "./Prose";
import styles from "./Step.module.css";

interface StepBodyProps {
  readonly event: EpisodeEvent;
  readonly detail: StepDetail | null;
  /** Null while the raw text is asked for, and until the episode is analysed. */
  readonly passages: EpisodeAnalysis["passages"][number];
  readonly raw: boolean;
  /** The polynomial that is called f above the timeline. */
  readonly target: Formula | undefined;
}

export function StepBody({ event, detail, passages, raw, target }: StepBodyProps): ReactNode {
  switch (event.kind) {
    case "message":
      return <LogText text={event.text} />;
    case "stop":
      return event.detail && <LogText text={event.detail} />;
    case "call":
      if (detail?.kind === "answer") return <Answer answer={detail} text={event.arguments} />;
      if (detail?.kind === "call" && detail.expression !== null)
        return <Expression formula={abbreviated(detail.expression, target)} />;
      return <LogText text={event.arguments} code />;
    case "observation":
      if (detail?.kind === "result") return <Expression formula={detail.result} />;
      return detail?.kind === "error" ? <LogText text={detail.message} /> : <LogText text={event.text} code />;
    case "turn":
      return (
        <>
          {event.reasoning && <Reasoning text={event.reasoning} passage={passages?.reasoning} />}
          {detail?.kind === "answer" ? (
            <Answer answer={detail} text={event.text} said={passages?.said} />
          ) : passages ? (
            passages.said.length > 0 && <Prose passage={passages.said} />
          ) : (
            event.text.trim() && <LogText text={raw ? event.text : event.text.trim()} code={raw} />
          )}
        </>
      );
  }
}

function Answer({
  answer,
  text,
  said = [],
}: {
  readonly answer: StepDetail & { kind: "answer" };
  readonly text: string;
  readonly said?: Passage;
}): ReactNode {
  const { isObject, formula, claimsSuccess, reason } = answer;
  if (formula === null && reason === undefined) return <LogText text={text.trim()} code />;
  return (
    <>
      {said.length > 0 && <Prose passage={said} />}
      {formula && !isObject && said.length > 0 && <span className={styles.aside}>Read as</span>}
      {formula && <Expression formula={formula} size="medium" />}
      {(reason || !claimsSuccess) && (
        <div className={styles.aside}>
          <LogText
            text={`${claimsSuccess ? "Claims success" : isObject ? "Does not claim success" : "Taken back"}${reason ? `: “${reason}”` : ""}`}
          />
        </div>
      )}
    </>
  );
}

export function Reasoning({
  text,
  passage,
  streaming,
}: {
  readonly text: string;
  readonly passage?: Passage;
  readonly streaming?: boolean;
}): ReactNode {
  return (
    <div className={styles.reasoning}>
      <span>Reasoning</span>
      {passage ? (
        <Prose passage={passage} most={300} />
      ) : (
        <LogText text={text.trim()} most={streaming ? Infinity : 300} />
      )}
    </div>
  );
}
