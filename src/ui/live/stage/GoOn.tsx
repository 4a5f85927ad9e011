import { StepForward } from "lucide-react";
import type { ReactNode } from "react";
import type { Episode } from "../../../episode/episode";
import { LinkButton } from "../../components/Button";
import { Notice } from "../../components/Notice";
import { hrefTo } from "../../route";

interface GoOnProps {
  readonly episode: Episode;
  readonly run: string;
  readonly position: number;
}

/** For an episode that was broken off: a fork from before the reply that never ended, with the same player. */
export function GoOn({ episode: { events }, run, position }: GoOnProps): ReactNode {
  const last = events.at(-1);
  if (last === undefined || (last.kind === "stop" && last.reason !== "stopped" && last.reason !== "fault")) return null;
  const turn = events.findLastIndex(({ kind }) => kind === "turn");
  const lastTurn = events[turn];
  const isBroken =
    lastTurn?.kind === "turn" && lastTurn.cutOff && !events.slice(turn).some(({ kind }) => kind === "observation");
  const step = isBroken ? turn - 1 : events.findLastIndex(({ kind }) => kind !== "stop");
  const goOn = step >= 0 && (
    <LinkButton icon={StepForward} href={hrefTo("live", { fork: run, episode: position, step, player: "own" })}>
      Go on from step {step + 1}
    </LinkButton>
  );
  return (
    <Notice actions={goOn}>
      {last.kind !== "stop" && "This tab is not playing this episode. "}What was played is kept in Runs.
    </Notice>
  );
}
