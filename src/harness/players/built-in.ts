import { sleep } from "../../chat/clock";
import type { Player } from "../../episode/episode";
import type { Agent } from "../agent";
import type { BuiltInName, Workbench } from "../workbench";

const BUILT_IN_PLAYERS: Record<BuiltInName, Player> = {
  greedy: { kind: "greedy", name: "Greedy search (no model)" },
  solver: { kind: "solver", name: "Exact solver (no model)" },
};

/** The longest that one move may take, with the episode's clock off or far from its end. */
const LONGEST_THOUGHT_SECONDS = 60;

/** A player whose thinking runs on the workbench. It plays SOS problems only. A pause, for an audience, is off the clock. */
export function builtInAgent(name: BuiltInName, workbench: Workbench, pauseMilliseconds = 0): Agent {
  return {
    player: BUILT_IN_PLAYERS[name],
    async move({ target, protocol, events, signal, clock, stopwatch }) {
      if (pauseMilliseconds > 0) await stopwatch.offClock(() => sleep(clock, pauseMilliseconds, signal));
      const seconds = Math.min(LONGEST_THOUGHT_SECONDS, stopwatch.secondsLeft());
      const work = await stopwatch.offClock(() =>
        workbench.think(name, { target, protocol, events }, { seconds, signal }),
      );
      stopwatch.charge(work.milliseconds);
      if (work.kind === "done") return { kind: "reply", reply: work.value };
      if (signal.aborted) return { kind: "stop", reason: "stopped" };
      return { kind: "stop", reason: work.kind === "timeout" ? "time" : "fault", detail: work.message };
    },
  };
}
