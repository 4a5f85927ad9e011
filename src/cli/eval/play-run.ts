import { setMaxListeners } from "node:events";
import type { Pool } from "../../engine/pool";
import { systemClock } from "../../engine/system-clock";
import type { Episode } from "../../episode/episode";
import type { Workbench } from "../../harness/workbench";
import { Breaker } from "./breaker";
import type { EvalOptions } from "./options";
import type { Entry, ProblemSet } from "./problems";
import type { RunPlayer } from "./run-player";
import { isPlayed, type RunStore } from "./run-store";
import { Scoreboard } from "./scoreboard";

export interface Run {
  readonly options: Pick<EvalOptions, "samples" | "shard" | "concurrency">;
  readonly problems: ProblemSet;
  readonly runPlayer: RunPlayer;
  readonly store: RunStore;
  readonly pool: Pool;
  readonly workbench: Workbench;
}

export interface RunEnd {
  readonly board: Scoreboard;
  /** Why the run stopped early or never got going, if the endpoint is the cause. */
  readonly failure?: string;
}

/** One episode to play. Ids may repeat in a problems file, so an episode is known by these two numbers. */
interface Slot {
  readonly problemIndex: number;
  readonly sample: number;
  readonly entry: () => Entry;
}

const GRADING_SECONDS = 30;
const MOST_FAULTS_SHOWN = 5;

export function plannedEpisodes({ size }: ProblemSet, { samples, shard }: Run["options"]): number {
  return samples * Math.max(0, Math.ceil((size - shard.number + 1) / shard.of));
}

/** Plays every episode of the shard that the store does not hold yet. Ctrl-C drops only those in flight. */
export async function playRun({ options, problems, runPlayer, store, pool, workbench }: Run): Promise<RunEnd> {
  const { samples, shard, concurrency } = options;
  const board = new Scoreboard(plannedEpisodes(problems, options));
  const breaker = new Breaker(concurrency);
  const played = new Uint8Array(problems.size * samples);
  const ending = new AbortController();
  const end = (): void => ending.abort();
  setMaxListeners(0, ending.signal);
  const placeOf = (problemIndex: number, sample: number): number => problemIndex * samples + sample;
  /** Whatever is missing before this place was begun by an earlier process. */
  let frontier = 0;
  let kept = 0;

  async function count(episode: Episode): Promise<void> {
    const summary = await pool.run("summarizeEpisode", [episode, "grade"], { seconds: GRADING_SECONDS });
    board.count(summary.kind === "done" ? summary.value : undefined);
  }

  async function* slots(): AsyncGenerator<Slot> {
    let problemIndex = -1;
    for await (const entry of problems.entries()) {
      if (++problemIndex % shard.of !== shard.number - 1) continue;
      for (let sample = 0; sample < samples && !ending.signal.aborted; sample++) {
        if (!played[placeOf(problemIndex, sample)]) yield { problemIndex, sample, entry };
      }
      if (ending.signal.aborted) return;
    }
  }

  async function play({ problemIndex, sample, entry }: Slot): Promise<void> {
    const { id, target, metadata } = entry();
    const { episode, failure } = await runPlayer.play(
      {
        id,
        target,
        metadata: { ...metadata, problemIndex, sample },
        protocol: runPlayer.protocol,
        workbench,
        clock: systemClock,
        signal: ending.signal,
        onRetry({ failure }) {
          if (failure.kind === "rate-limited")
            board.sayOnce("Waiting out a rate limit, off the clock.", failure.message);
        },
        onNotice: (message) => board.sayOnce(message),
      },
      sample,
    );
    const stop = episode.events.at(-1);
    if (isPlayed(episode)) {
      store.append(episode);
      breaker.success();
      await count(episode);
    } else if (stop?.kind === "stop" && stop.reason === "fault" && !ending.signal.aborted) {
      board.faults++;
      if (breaker.fault(stop.detail ?? "", failure, placeOf(problemIndex, sample) < frontier)) {
        store.append(episode);
        if (++kept <= MOST_FAULTS_SHOWN) board.say(`${id} is ungraded. ${stop.detail}`);
      }
      if (breaker.isTripped) end();
    }
  }

  await store.resume(async (episode) => {
    const place = placeOf(Number(episode.metadata.problemIndex), Number(episode.metadata.sample));
    if (played[place]) return;
    played[place] = 1;
    await count(episode);
  });
  frontier = played.lastIndexOf(1);
  board.start();
  process.once("SIGINT", end).once("SIGTERM", end);
  try {
    const queue = slots();
    const lane = async (): Promise<void> => {
      for await (const slot of queue) await play(slot);
    };
    await Promise.all(Array.from({ length: Math.min(concurrency, board.planned) }, lane));
  } finally {
    end();
    board.stop();
    process.off("SIGINT", end).off("SIGTERM", end);
  }
  const neverStarted = board.faults > 0 && kept === 0 && board.played === board.resumed;
  return { board, failure: breaker.isTripped || neverStarted ? breaker.lastMessage : undefined };
}
