import { create } from "zustand";
import { runJob } from "../../engine";
import { hrefTo, navigate } from "../../route";
import { toast } from "../../toast";
import { editDraw } from "../parts/choices";
import { Lane } from "./lane";
import { type Challenge, drawnChallenge, type PlayerSetup } from "./plan";
import { todaysRun } from "./recording";

/** One problem, and the one or two players on it. */
export interface Match {
  readonly challenge: Challenge;
  readonly setups: readonly PlayerSetup[];
  readonly lanes: readonly Lane[];
  readonly run: string;
  /** Of each lane's episode in the run; undefined where storage refused it. */
  readonly positions: readonly (number | undefined)[];
  /** After a reload, the same address shows the stored episodes. */
  readonly href: string;
  /** Where it was set up, which for a fork or a linked problem is more than the screen's own address. */
  readonly setupHref: string;
  readonly lanesInPlay: number;
}

export const useMatch = create<{ readonly match?: Match; readonly isStarting: boolean }>(() => ({ isStarting: false }));

export function isInPlay(match: Match): boolean {
  return match.lanesInPlay > 0;
}

export function stopMatch(): void {
  for (const lane of useMatch.getState().match?.lanes ?? []) lane.stop();
}

export async function startMatch(
  challenge: Challenge,
  setups: readonly PlayerSetup[],
  setupHref: string,
): Promise<void> {
  if (useMatch.getState().isStarting) return;
  stopMatch();
  useMatch.setState({ isStarting: true });
  const run = await todaysRun();
  const lanes = setups.map((setup) => new Lane(challenge, setup, run));
  const positions = await Promise.all(lanes.map((lane) => lane.register()));
  const href = hrefTo("live", { run: run.id, episode: positions.map((position) => String(position ?? "")) });
  const match = { challenge, setups, lanes, run: run.id, positions, href, setupHref, lanesInPlay: lanes.length };
  navigate(href);
  scrollTo(0, 0);
  useMatch.setState({ match, isStarting: false });

  const countOut = (): void =>
    useMatch.setState(({ match: current }) =>
      current?.lanes === lanes ? { match: { ...current, lanesInPlay: current.lanesInPlay - 1 } } : {},
    );
  await Promise.all(lanes.map((lane) => lane.play().finally(countOut)));
}

/** The same players, on the next problem of the same draw. */
export async function playNext({ challenge, setups, setupHref }: Match): Promise<void> {
  if (challenge.draw === undefined) return;
  const draw = { ...challenge.draw, index: challenge.draw.index + 1 };
  const drawing = runJob("drawItem", [draw.task, draw.seed, draw.index, draw.stratum]);
  const item = await drawing.catch((error: Error) => toast(error.message));
  if (item === undefined) return;
  editDraw(draw);
  await startMatch(drawnChallenge(item, draw), setups, setupHref);
}
