import { Columns2, X } from "lucide-react";
import { type ReactNode, useId } from "react";
import { isSearch, type TaskName } from "../../../tasks/problem";
import { Button } from "../../components/Button";
import { RadioLabel, Segmented } from "../../components/Field";
import { Panel } from "../../components/Panel";
import { editSeat, NEW_SEAT, PACES, type PlayerKind, type Seat, useChoices } from "../parts/choices";
import { PLAYERS } from "../parts/players";
import { ModelFields } from "./ModelFields";
import styles from "./Setup.module.css";
import { canPlay } from "./seating";

interface SeatPanelProps {
  readonly index: number;
  readonly kind: PlayerKind;
  readonly task: TaskName;
}

const ON_OFF = [
  { value: "on", label: "On" },
  { value: "off", label: "Off" },
] as const;

const PACE_CHOICES = Object.entries(PACES).map(([label, milliseconds]) => ({ value: String(milliseconds), label }));

export function SeatPanel({ index, kind, task }: SeatPanelProps): ReactNode {
  const seats = useChoices((choices) => choices.seats);
  const seat = seats[index];
  const group = useId();
  const edit = (change: Partial<Seat>): void => editSeat(index, change);
  const title = seats.length === 1 ? "Player" : `Player ${index + 1}`;
  const rival: Seat = { ...NEW_SEAT, kind: kind === "greedy" ? "solver" : "greedy" };
  const action =
    seats.length === 1 ? (
      <Button variant="quiet" icon={Columns2} onClick={() => useChoices.setState({ seats: [seat, rival] })}>
        Add a second player
      </Button>
    ) : (
      <Button
        variant="quiet"
        icon={X}
        label={`Remove player ${index + 1}`}
        onClick={() => useChoices.setState({ seats: seats.toSpliced(index, 1) })}
      />
    );
  const onOff = (label: string, name: "hasTools" | "isTimed"): ReactNode => (
    <div className={styles.setting}>
      <span>{label}</span>
      <Segmented
        label={label}
        value={seat[name] ? "on" : "off"}
        options={ON_OFF}
        onChange={(value) => edit({ [name]: value === "on" })}
      />
    </div>
  );

  return (
    <Panel title={title} actions={action}>
      <fieldset className={styles.players} aria-label="Who plays">
        {(Object.keys(PLAYERS) as PlayerKind[]).map((each) => {
          const { icon: Icon, title: name } = PLAYERS[each];
          return (
            <RadioLabel
              key={each}
              name={group}
              checked={each === kind}
              disabled={!canPlay(each, task)}
              onChange={() => edit({ kind: each })}
            >
              <Icon aria-hidden />
              {name}
            </RadioLabel>
          );
        })}
      </fieldset>
      <p className={styles.about}>
        {PLAYERS[kind].about}
        {!isSearch(task) && " Greedy and the solver play only sums of squares."}
      </p>
      {kind === "model" && <ModelFields seat={seat} offersTools={isSearch(task)} onChange={edit} />}
      {(kind === "greedy" || kind === "solver") && (
        <div className={styles.setting}>
          <span>Pace</span>
          <Segmented
            label="Pace"
            value={String(seat.pauseMilliseconds)}
            options={PACE_CHOICES}
            onChange={(value) => edit({ pauseMilliseconds: Number(value) })}
          />
        </div>
      )}
      {kind === "person" && onOff("Clock", "isTimed")}
      {kind !== "model" && isSearch(task) && onOff("Tools", "hasTools")}
    </Panel>
  );
}
