import { memo, type ReactNode, startTransition, useEffect, useState } from "react";
import { updateRoute } from "../../route";
import styles from "./Panes.module.css";
import { StoredEpisode } from "./StoredEpisode";

interface StagesProps {
  readonly run: string;
  readonly position: number;
  readonly step: number | undefined;
  readonly next: number | undefined;
}

/** Lets the frame that shows an episode pass before the next one is typeset. */
const STANDBY_MS = 60;

/** The open episode, and the next one laid out unseen: typesetting an episode takes several frames, and j should not. */
export function Stages({ run, position, step, next }: StagesProps): ReactNode {
  const [standby, setStandby] = useState<number>();
  useEffect(() => {
    const timer = setTimeout(() => startTransition(() => setStandby(next)), STANDBY_MS);
    return () => clearTimeout(timer);
  }, [next]);
  return (
    <div className={styles.stages}>
      {[...new Set([position, standby ?? position])].map((each) => (
        <Stage
          key={each}
          run={run}
          position={each}
          step={each === position ? step : undefined}
          isOpen={each === position}
        />
      ))}
    </div>
  );
}

type StageProps = Omit<StagesProps, "next"> & { readonly isOpen: boolean };

const Stage = memo(function Stage({ isOpen, ...place }: StageProps): ReactNode {
  const goTo = (step: number): void => updateRoute({ episode: place.position, step }, { replace: true });
  return <StoredEpisode {...place} keys={isOpen} standby={!isOpen} onStep={goTo} />;
});
