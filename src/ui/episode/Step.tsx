import {
  Braces,
  CircleStop,
  CornerDownRight,
  Flag as FlagIcon,
  type LucideIcon,
  MessageSquare,
  ScrollText,
  SquareFunction,
  Stamp,
  User,
} from "lucide-react";
import { type ReactNode, useEffect, useRef, useState } from "react";
import { type CallEvent, type Episode, type EpisodeEvent, STOP_WORDS } from "../../episode/episode";
import type { EpisodeAnalysis, StepDetail } from "../../runs/analysis";
import { Button } from "../components/Button";
import { OpenInCheck } from "./Expression";
import { LogText } from "./LogText";
import styles from "./Step.module.css";
import { Reasoning, StepBody } from "./StepBody";
import { StepFlag } from "./StepFlag";

interface StepProps {
  readonly event: EpisodeEvent;
  readonly index: number;
  readonly place: "past" | "current" | "ahead";
  readonly episode: Episode;
  readonly analysis: EpisodeAnalysis | undefined;
  readonly actions: ReactNode;
  readonly onSelect?: (step: number) => void;
}

export function Step({ event, index, place, episode, analysis, actions, onSelect }: StepProps): ReactNode {
  const [raw, setRaw] = useState(false);
  const detail = analysis?.steps[index] ?? null;
  const passages = analysis?.passages[index] ?? null;
  const isTypeset = passages !== null && [...passages.said, ...passages.reasoning].some(({ kind }) => kind !== "text");
  const flags = analysis?.flags.filter(({ step }) => step === index) ?? [];
  const { icon, title } = headingOf(event, detail);
  const Icon = flags.length > 0 ? FlagIcon : icon;
  const draft = draftOf(episode, detail);
  const target = analysis?.problem.find(({ name }) => name === "polynomial")?.formula;
  // The opening prompts repeat in every episode, and their problem is typeset above.
  const isPrompt = event.kind === "message" && index < 2 && (episode.target !== null || event.role === "system");
  const isFolded = isPrompt && !raw && place !== "current";
  const heading = (
    <>
      {title}
      {isFolded && <span className={styles.preview}>{event.text.slice(0, 200)}</span>}
    </>
  );

  const element = useRef<HTMLLIElement>(null);
  const isShown = place === "current" && analysis !== undefined;
  useEffect(() => {
    if (isShown) element.current?.scrollIntoView({ block: "nearest" });
  }, [isShown]);

  // A turn that only made calls needs a row of its own just where it can be stepped to.
  const isSilent = event.kind === "turn" && !event.text.trim() && !event.reasoning && !event.cutOff;
  if (isSilent && onSelect === undefined && flags.length === 0 && episode.events[index + 1]?.kind === "call")
    return null;

  return (
    <li
      ref={element}
      className={styles.step}
      data-kind={event.kind}
      data-place={place}
      data-flagged={flags.length > 0}
      aria-current={place === "current" ? "step" : undefined}
    >
      <span className={styles.node}>
        <Icon aria-hidden />
      </span>
      <div className={styles.head}>
        {onSelect === undefined ? (
          <span className={styles.title}>{heading}</span>
        ) : (
          <button
            type="button"
            className={styles.title}
            title={`Go to step ${index + 1}`}
            onClick={() => onSelect(index)}
          >
            {heading}
          </button>
        )}
        <div className={styles.actions}>
          {(detail || isPrompt || isTypeset) && (
            <Button variant="quiet" icon={Braces} label="Raw text" aria-pressed={raw} onClick={() => setRaw(!raw)} />
          )}
          {draft && <OpenInCheck {...draft} />}
          {actions}
        </div>
      </div>
      <div className={styles.body}>
        {!isFolded && (
          <StepBody
            event={event}
            detail={raw ? null : detail}
            passages={raw ? null : passages}
            raw={raw}
            target={target}
          />
        )}
        {flags.map((flag, i) => (
          <StepFlag key={i} flag={flag} />
        ))}
      </div>
    </li>
  );
}

export interface PendingReply {
  readonly text: string;
  readonly reasoning?: string;
  readonly calls?: readonly Pick<CallEvent, "name" | "arguments">[];
}

export function PendingStep({
  text,
  reasoning,
  calls = [],
  isModel,
}: PendingReply & { readonly isModel: boolean }): ReactNode {
  return (
    <li className={styles.step} data-kind="turn" data-place="pending">
      <span className={styles.node}>
        <MessageSquare aria-hidden />
      </span>
      <div className={styles.head}>
        <span className={styles.title}>
          {text !== "" || calls.length > 0 ? "Writing…" : isModel ? "Thinking…" : "Working…"}
        </span>
      </div>
      <div className={styles.body}>
        {reasoning && <Reasoning text={reasoning} streaming />}
        {text && <LogText text={text} most={Infinity} />}
        {calls.map((call, i) => (
          <LogText key={i} text={`${call.name} ${call.arguments}`} most={Infinity} code />
        ))}
      </div>
    </li>
  );
}

function headingOf(event: EpisodeEvent, detail: StepDetail | null): { icon: LucideIcon; title: ReactNode } {
  if (detail?.kind === "answer") {
    const place = detail.place && <span className={styles.preview}>found in {detail.place}</span>;
    return { icon: Stamp, title: <>Answer{place}</> };
  }
  switch (event.kind) {
    case "message":
      return event.role === "system" ? { icon: ScrollText, title: "System" } : { icon: User, title: "User" };
    case "turn":
      return { icon: MessageSquare, title: event.cutOff ? "Turn, cut off" : "Turn" };
    case "call": {
      const options = detail?.kind === "call" ? detail.options.map(({ name, value }) => ` · ${name} ${value}`) : [];
      return {
        icon: SquareFunction,
        title: (
          <>
            <code>{event.name || "(no name)"}</code>
            {options.join("")}
          </>
        ),
      };
    }
    case "observation":
      return { icon: CornerDownRight, title: detail?.kind === "error" || event.failed ? "Error" : "Result" };
    case "stop":
      return { icon: CircleStop, title: `End: ${STOP_WORDS[event.reason].toLowerCase()}` };
  }
}

/** What "Open in Check" takes from a step: an answer goes with its target, and any other expression alone. */
function draftOf({ target }: Episode, detail: StepDetail | null): { polynomial: string; certificate?: string } | null {
  if (detail === null || detail.kind === "error") return null;
  const formula =
    detail.kind === "call" ? detail.expression : detail.kind === "result" ? detail.result : detail.formula;
  if (formula === null) return null;
  // An answer of several fields is no expression.
  if (formula.text.trimStart().startsWith("{")) return null;
  const isCertificate = detail.kind === "answer" && target?.task === "sos";
  return isCertificate
    ? { polynomial: target.problem.polynomial, certificate: formula.text }
    : { polynomial: formula.text };
}
