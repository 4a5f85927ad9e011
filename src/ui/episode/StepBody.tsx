import type { ReactNode } from "react";
import type { EpisodeEvent } from "../../episode/episode";
import type { Formula, StepDetail } from "../../runs/analysis";
import { abbreviated } from "./abbreviate";
import { Expression } from "./Expression";
import { LogText } from "./LogText";
import styles from "./Step.module.css";

interface StepBodyProps {
  readonly event: EpisodeEvent;
  readonly detail: StepDetail | null;
  readonly raw: boolean;
  /** The polynomial that is called f above the timeline. */
  readonly target: Formula | undefined;
}

export function StepBody({ event, detail, raw, target }: StepBodyProps): ReactNode {
  switch (event.kind) {
    case "message":
      return <LogText text={event.text} />;
    case "stop":
      return event.detail && <LogText text={event.detail} />;
    case "call":
      if (detail?.kind === "call" && detail.expression !== null)
        return <Expression formula={abbreviated(detail.expression, target)} />;
      return <LogText text={event.arguments} code />;
    case "observation":
      if (detail?.kind === "result") return <Expression formula={detail.result} />;
      return detail?.kind === "error" ? <LogText text={detail.message} /> : <LogText text={event.text} code />;
    case "turn":
      return (
        <>
          {event.reasoning && <Reasoning text={event.reasoning} />}
          {detail?.kind === "answer" ? (
            <Answer answer={detail} text={event.text} />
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
}: {
  readonly answer: StepDetail & { kind: "answer" };
  readonly text: string;
}): ReactNode {
  const { prose, formula, claimsSuccess, reason } = answer;
  if (formula === null && reason === undefined) return <LogText text={text.trim()} code />;
  return (
    <>
      {prose.trim() && <LogText text={prose.trim()} />}
      {formula && <Expression formula={formula} size="medium" />}
      {(reason || !claimsSuccess) && (
        <div className={styles.aside}>
          <LogText
            text={`${claimsSuccess ? "Claims success" : "Does not claim success"}${reason ? `: “${reason}”` : ""}`}
          />
        </div>
      )}
    </>
  );
}

export function Reasoning({ text, streaming }: { readonly text: string; readonly streaming?: boolean }): ReactNode {
  return (
    <div className={styles.reasoning}>
      <span>Reasoning</span>
      <LogText text={text.trim()} most={streaming ? Infinity : 300} />
    </div>
  );
}
