import { ArrowDownToLine, ChevronLeft, ChevronRight, Flag, Pause, Play } from "lucide-react";
import { type ReactNode, useEffect, useEffectEvent, useState } from "react";
import { FLAGS } from "../../episode/flags";
import type { EpisodeAnalysis } from "../../runs/analysis";
import { counted } from "../../runs/figures";
import { Button } from "../components/Button";
import { useKeys } from "../components/useKeys";
import styles from "./Stepper.module.css";

interface StepperProps {
  readonly count: number;
  readonly step: number | undefined;
  readonly analysis: EpisodeAnalysis | undefined;
  readonly keys?: boolean;
  readonly onStep: (step: number) => void;
  readonly onVerdict: () => void;
}

const PLAY_STEP_MS = 1100;

/** The most steps that the strip under the controls has room for. */
const MOST_MAPPED = 80;

export function Stepper({ count, step, analysis, keys, onStep, onVerdict }: StepperProps): ReactNode {
  const [playing, setPlaying] = useState(false);
  const last = count - 1;
  const flagged = analysis?.summary.firstFlagged ?? null;
  const flagsAt = (index: number): string[] =>
    analysis?.flags.filter((flag) => flag.step === index).map(({ kind }) => FLAGS[kind]) ?? [];

  const advance = useEffectEvent(() => {
    const next = Math.min(last, (step ?? -1) + 1);
    onStep(next);
    if (next === last) setPlaying(false);
  });
  useEffect(() => {
    if (!playing) return;
    const timer = setInterval(advance, PLAY_STEP_MS);
    return () => clearInterval(timer);
  }, [playing]);

  const go = (to: number): void => {
    setPlaying(false);
    onStep(Math.max(0, Math.min(last, to)));
  };
  const back = (): void => go((step ?? count) - 1);
  const forward = (): void => go((step ?? -1) + 1);
  const toFlag = flagged === null ? undefined : () => go(flagged);
  const playOrPause = (): void => {
    if (!playing && (step === undefined || step === last)) onStep(0);
    setPlaying(!playing);
  };
  useKeys(keys ? { ArrowLeft: back, ArrowRight: forward, " ": playOrPause, f: toFlag, v: onVerdict } : {});

  return (
    <div className={styles.stepper}>
      <Button variant="quiet" icon={ChevronLeft} label="Previous step" onClick={back} />
      <Button variant="quiet" icon={playing ? Pause : Play} label={playing ? "Pause" : "Play"} onClick={playOrPause} />
      <Button variant="quiet" icon={ChevronRight} label="Next step" onClick={forward} />
      <span className={styles.place} role="status">
        {step === undefined ? counted(count, "step") : `Step ${step + 1} of ${count}`}
      </span>
      <Button variant="quiet" icon={Flag} disabled={toFlag === undefined} onClick={toFlag}>
        First flag
      </Button>
      <Button variant="quiet" icon={ArrowDownToLine} onClick={onVerdict}>
        Verdict
      </Button>
      {count <= MOST_MAPPED && (
        <span className={styles.map} aria-hidden>
          {Array.from({ length: count }, (_, index) => (
            <button
              key={index}
              type="button"
              tabIndex={-1}
              title={[`Step ${index + 1}`, ...flagsAt(index)].join(" · ")}
              data-flagged={flagsAt(index).length > 0}
              data-reached={step !== undefined && index <= step}
              onClick={() => go(index)}
            />
          ))}
        </span>
      )}
    </div>
  );
}
