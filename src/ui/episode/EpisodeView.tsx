import { type ReactNode, useMemo, useRef, useState } from "react";
import { flushSync } from "react-dom";
import { budgetsByStep } from "../../episode/budgets";
import type { Episode } from "../../episode/episode";
import { Button } from "../components/Button";
import { Notice } from "../components/Notice";
import styles from "./EpisodeView.module.css";
import { Meters } from "./Meters";
import { type PendingReply, PendingStep, Step } from "./Step";
import { Stepper } from "./Stepper";
import { Target } from "./Target";
import { useAnalysis } from "./useAnalysis";
import { useFollowing } from "./useFollowing";
import { useSettled } from "./useSettled";
import { Verdict } from "./Verdict";

export interface EpisodeViewProps {
  readonly episode: Episode;
  /** The current step, an index into the events. Without one, the meters stand at the end. */
  readonly step?: number;
  /** Shows the stepping controls. */
  readonly onStep?: (step: number) => void;
  /** Lets ←, →, space, f and v step too. For one view on a screen at most. */
  readonly keys?: boolean;
  /** A reply that is still arriving. */
  readonly pending?: PendingReply;
  /** For an episode in play: the view keeps to its end, and gives no verdict yet. */
  readonly playing?: boolean;
  /** The running clock, in seconds, which then replaces the time of the last event. */
  readonly seconds?: number;
  readonly hideTarget?: boolean;
  /** Laid out unseen, to be shown next. */
  readonly standby?: boolean;
  /** More buttons for a step, such as Fork. */
  readonly stepActions?: (step: number) => ReactNode;
  /** Shown at the very end. */
  readonly children?: ReactNode;
}

/** Typesetting thousands of steps at once would stall the page. */
const STEPS_AT_ONCE = 100;

/** The pixels of window height for each step that shows under the headings, at the most. */
const HEIGHT_PER_STEP = 80;

function stepsInSight(): number {
  return Math.ceil(innerHeight / HEIGHT_PER_STEP);
}

/**
 * One episode, logged or in play. Give each episode its own `key`. In a parent of fixed height the target and the
 * meters stay put and the timeline scrolls.
 */
export function EpisodeView(props: EpisodeViewProps): ReactNode {
  const { episode, onStep, pending, playing, stepActions } = props;
  const { events } = episode;
  const fold = useRef<HTMLDivElement>(null);
  const [isSettled, settleNow] = useSettled(fold, !props.standby);
  const { analysis, isCurrent, error } = useAnalysis(episode, { searches: isSettled });
  const step = props.step === undefined ? undefined : Math.min(props.step, events.length - 1);
  const budgets = useMemo(
    () => budgetsByStep(episode, analysis ?? { flags: [], answerSteps: [] }),
    [episode, analysis],
  );
  const [asked, setAsked] = useState(STEPS_AT_ONCE);
  const isWhole = playing || onStep === undefined;
  const shown = isWhole ? events.length : Math.max(isSettled ? asked : stepsInSight(), (step ?? 0) + 2);

  const scroller = useRef<HTMLElement>(null);
  const verdict = useRef<HTMLDivElement>(null);
  useFollowing(scroller, verdict, playing === true);

  const isWaiting = analysis === undefined && error === null;
  return (
    <article className={styles.view} data-waiting={isWaiting && !playing} aria-busy={isWaiting}>
      {!props.hideTarget && <Target episode={episode} analysis={analysis} />}
      <div className={styles.bar}>
        {onStep && events.length > 0 && (
          <Stepper
            count={events.length}
            step={step}
            analysis={analysis}
            keys={props.keys}
            onStep={(to) => {
              onStep(to);
              // A step scrolls into sight as it becomes current, and this one may have been so all along.
              if (to === step)
                scroller.current?.querySelector("[aria-current=step]")?.scrollIntoView({ block: "nearest" });
            }}
            onVerdict={() => {
              flushSync(settleNow);
              verdict.current?.scrollIntoView({ block: "start" });
            }}
          />
        )}
        <Meters episode={episode} budgets={budgets.at(step ?? -1)} seconds={props.seconds} />
      </div>
      <section
        ref={scroller}
        className={styles.scroller}
        aria-label="Timeline"
        // biome-ignore lint/a11y/noNoninteractiveTabindex: a region that scrolls must be reachable by keyboard.
        tabIndex={0}
      >
        <div className={styles.content}>
          {error && <Notice tone="warning">This episode could not be checked in full. {error.message}</Notice>}
          <ol className={styles.timeline}>
            {events.slice(0, shown).map((event, index) => (
              <Step
                key={index}
                event={event}
                index={index}
                place={step === undefined || index < step ? "past" : index === step ? "current" : "ahead"}
                episode={episode}
                analysis={analysis}
                actions={stepActions?.(index)}
                onSelect={onStep}
              />
            ))}
            {pending && <PendingStep {...pending} isModel={episode.player?.kind === "model"} />}
          </ol>
          {!isSettled && <div ref={fold} />}
          {isSettled && events.length > shown && (
            <Button onClick={() => setAsked(shown + STEPS_AT_ONCE)}>Show more of the {events.length} steps</Button>
          )}
          {isSettled && analysis && isCurrent && !playing && (
            <Verdict ref={verdict} episode={episode} analysis={analysis} />
          )}
          {isSettled && props.children}
        </div>
      </section>
    </article>
  );
}
