import { ArrowRight, CircleStop, RotateCcw } from "lucide-react";
import { type ReactNode, useEffect, useState } from "react";
import { useStore } from "zustand";
import type { Stopwatch } from "../../../harness/stopwatch";
import { episodeLine } from "../../../logs/run-file";
import { Button } from "../../components/Button";
import { Notice } from "../../components/Notice";
import { download } from "../../components/transfer";
import { useKeys } from "../../components/useKeys";
import { Column } from "./Column";
import { Console } from "./Console";
import { GoOn } from "./GoOn";
import type { Lane } from "./lane";
import { isInPlay, type Match, playNext, startMatch, stopMatch } from "./match";
import { Stage } from "./Stage";
import styles from "./Stage.module.css";

/** The match that this tab is playing, or last played. */
export function MatchStage({ match }: { readonly match: Match }): ReactNode {
  const { challenge, setups, lanes } = match;
  const isOn = isInPlay(match);
  const again = (): unknown => startMatch(challenge, setups, match.setupHref);
  const next = (): unknown => playNext(match);
  useKeys(isOn ? { s: stopMatch } : { r: again, n: next });
  // Each button keeps its place, so that a click that comes just too late to stop starts nothing.
  const actions = (
    <>
      {challenge.draw && (
        <Button icon={ArrowRight} title="The next number of the same draw (N)" disabled={isOn} onClick={next}>
          Next problem
        </Button>
      )}
      <Button icon={RotateCcw} title="Play again (R)" disabled={isOn} onClick={again}>
        Play again
      </Button>
      <Button
        variant={isOn ? "primary" : "plain"}
        icon={CircleStop}
        title="Stop (S)"
        disabled={!isOn}
        onClick={stopMatch}
      >
        Stop
      </Button>
    </>
  );
  return (
    <Stage target={challenge.target} setupHref={match.setupHref} actions={actions}>
      {lanes.map((lane, index) => (
        <LaneColumn
          key={`${match.href} ${index}`}
          lane={lane}
          run={match.run}
          position={match.positions[index]}
          isAlone={lanes.length === 1}
        />
      ))}
    </Stage>
  );
}

interface LaneColumnProps {
  readonly lane: Lane;
  readonly run: string;
  readonly position: number | undefined;
  readonly isAlone: boolean;
}

function LaneColumn({ lane, run, position, isAlone }: LaneColumnProps): ReactNode {
  const { episode, draft, retry, notice, stopwatch, move, unsaved } = useStore(lane.store);
  const playing = episode.events.at(-1)?.kind !== "stop";
  const seconds = useSeconds(playing ? stopwatch : undefined);
  const stop = <Button variant="quiet" icon={CircleStop} label="Stop this player" onClick={() => lane.stop()} />;
  const save = (
    <Button onClick={() => download("episode.jsonl", new Blob([`${episodeLine(episode)}\n`]))}>Download it</Button>
  );
  const foot = (
    <>
      {playing && episode.player?.kind === "person" && <Console episode={episode} typed={lane.form} onMove={move} />}
      <div className={styles.notices}>
        {notice && <Notice tone="warning">{notice}</Notice>}
        {retry && (
          <Notice tone="warning">
            Asking again after {Math.ceil(retry.waitMilliseconds / 1000)} s, off the clock. {retry.failure.message}
          </Notice>
        )}
        {!playing && position !== undefined && <GoOn episode={episode} run={run} position={position} />}
        {unsaved !== undefined && (
          <Notice tone="danger" actions={save}>
            This episode is not being saved. {unsaved}
          </Notice>
        )}
      </div>
    </>
  );
  return (
    <Column
      {...{ episode, run, position, playing, seconds, foot }}
      pending={draft}
      actions={playing && !isAlone && stop}
    />
  );
}

const TICK_MS = 200;

function useSeconds(stopwatch: Stopwatch | undefined): number | undefined {
  const [seconds, setSeconds] = useState<number>();
  useEffect(() => {
    if (stopwatch === undefined) return;
    const timer = setInterval(() => setSeconds(stopwatch.milliseconds() / 1000), TICK_MS);
    return () => clearInterval(timer);
  }, [stopwatch]);
  return stopwatch && seconds;
}
