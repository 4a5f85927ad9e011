import { Play } from "lucide-react";
import { type ReactNode, useEffect, useEffectEvent } from "react";
import type { TaskName } from "../../../tasks/problem";
import { Button, LinkButton } from "../../components/Button";
import { Page } from "../../components/Page";
import { useAccess } from "../connection/proxy";
import { useChoices } from "../parts/choices";
import { PresentButton } from "../parts/presentation";
import { isInPlay, startMatch, useMatch } from "../stage/match";
import type { Challenge } from "../stage/plan";
import { RulesPanel } from "./RulesPanel";
import { SeatPanel } from "./SeatPanel";
import styles from "./Setup.module.css";
import { canPlay, kindOf, playerSetupOf } from "./seating";

interface SetupProps {
  readonly lead: string;
  readonly task: TaskName;
  /** Undefined while there is nothing to play. */
  readonly challenge: Challenge | undefined;
  /** What must be settled before it can start. */
  readonly obstacle?: string;
  /** The panel where it is chosen. */
  readonly children: ReactNode;
}

/** The players and the rules for a new problem or a fork, and the Start button. */
export function Setup({ lead, task, challenge, obstacle, children }: SetupProps): ReactNode {
  const { seats, rules } = useChoices();
  const { data: access, isLoading } = useAccess(seats.some(({ kind }) => kind === "model" || !canPlay(kind, task)));
  const isStarting = useMatch((state) => state.isStarting);
  const watchHref = useMatch(({ match }) => (match && isInPlay(match) ? match.href : undefined));

  const offers = seats.map((seat) => playerSetupOf(seat, task, rules, access));
  const setups = offers.filter((offer) => typeof offer !== "string");
  const missing = obstacle ?? offers.find((offer) => typeof offer === "string");
  const isReady = challenge !== undefined && missing === undefined && !isLoading && !isStarting;
  const start = (): unknown => isReady && startMatch(challenge, setups, location.hash);
  const onKey = useEffectEvent(
    ({ key, ctrlKey, metaKey }: KeyboardEvent) => key === "Enter" && (ctrlKey || metaKey) && start(),
  );
  useEffect(() => {
    addEventListener("keydown", onKey);
    return () => removeEventListener("keydown", onKey);
  }, []);

  return (
    <Page title="Live" lead={lead} actions={<PresentButton />}>
      <div className={styles.setup}>
        {children}
        <div className={styles.columns}>
          {seats.map((seat, index) => (
            <SeatPanel key={index} index={index} kind={kindOf(seat, task, access)} task={task} />
          ))}
          <RulesPanel task={task} />
        </div>
        <div className={styles.foot}>
          <p>
            {(!isLoading && missing) ||
              (watchHref
                ? "Starting stops the episode that is still in play."
                : "Episodes are saved to Runs as they are played.")}
          </p>
          {watchHref && <LinkButton href={watchHref}>Back to the episode</LinkButton>}
          <Button
            variant="primary"
            icon={Play}
            className={styles.start}
            title="Ctrl+Enter"
            disabled={!isReady}
            onClick={start}
          >
            Start
          </Button>
        </div>
      </div>
    </Page>
  );
}
