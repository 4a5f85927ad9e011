import type { ReactNode } from "react";
import type { Budgets, Meter } from "../../episode/budgets";
import type { Episode } from "../../episode/episode";
import styles from "./Meters.module.css";

interface MetersProps {
  readonly episode: Episode;
  readonly budgets: Budgets | undefined;
  readonly seconds?: number;
}

/** A direct task is one turn with no tools, so it has no budget but time. */
export function Meters({ episode, budgets, seconds }: MetersProps): ReactNode {
  if (budgets === undefined) return null;
  const time =
    seconds === undefined ? budgets.seconds : { used: seconds, limit: episode.protocol?.episodeSeconds ?? null };
  const isSearch = episode.target?.task === "sos";
  if (!isSearch && time === null) return null;
  return (
    <dl className={styles.meters} aria-label="Budgets">
      {isSearch && <Gauge label="Calls" meter={budgets.calls} />}
      {isSearch && budgets.strikes.limit !== null && (
        <Gauge label="Strikes" meter={budgets.strikes} hint="Invalid calls in a row" />
      )}
      {isSearch && <Gauge label="Attempts" meter={budgets.attempts} />}
      {time && <Gauge label="Time" meter={time} unit=" s" />}
    </dl>
  );
}

interface GaugeProps {
  readonly label: string;
  readonly meter: Meter;
  readonly hint?: string;
  readonly unit?: string;
}

const MOST_PIPS = 12;

function Gauge({ label, meter: { used, limit }, hint, unit = "" }: GaugeProps): ReactNode {
  const pips = unit === "" && limit !== null && limit <= MOST_PIPS ? Math.max(1, limit) : 1;
  const filled = limit === null ? 0 : (used / Math.max(limit, Number.EPSILON)) * pips;
  return (
    <div className={styles.gauge} title={hint} data-tone={limit !== null && used > limit ? "danger" : "accent"}>
      <dt>{label}</dt>
      <dd>
        {unit === "" ? used : used.toFixed(used < 10 ? 1 : 0)}
        {limit !== null && `/${limit}`}
        {unit}
        <span className={styles.pips}>
          {Array.from({ length: pips }, (_, pip) => (
            <span key={pip} style={{ backgroundSize: `${100 * Math.max(0, Math.min(1, filled - pip))}%` }} />
          ))}
        </span>
      </dd>
    </div>
  );
}
