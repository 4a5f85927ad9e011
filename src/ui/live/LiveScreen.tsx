import { type ReactNode, useLayoutEffect } from "react";
import { isSearch } from "../../tasks/problem";
import { wholeNumberIn } from "../components/whole-number";
import { updateRoute, useRoute } from "../route";
import { currentId } from "../storage/moved-runs";
import { ForkSetup } from "./fork/ForkSetup";
import { editSeat, useChoices } from "./parts/choices";
import { usePresentation } from "./parts/presentation";
import { ProblemPanel } from "./setup/ProblemPanel";
import { Setup } from "./setup/Setup";
import { useProblem } from "./setup/useProblem";
import { MatchStage } from "./stage/MatchStage";
import { useMatch } from "./stage/match";
import { StoredStage } from "./stage/StoredStage";

const MOST_PLAYERS = 2;

/**
 * `?f=` and `?problem=` bring a problem, with `&player=model` to seat a model. `?fork=&episode=&step=` brings a logged
 * episode, with `&player=own` to seat its own player, and `?run=&episode=` is the stage.
 */
export function LiveScreen(): ReactNode {
  const { params } = useRoute();
  const match = useMatch((state) => state.match);
  usePresentation();
  const [run, fork] = [params.get("run"), params.get("fork")].map((id) => id && currentId(id));
  const positions = params
    .getAll("episode")
    .map((text) => wholeNumberIn(text) ?? 0)
    .slice(0, MOST_PLAYERS);

  if (match?.href === location.hash) return <MatchStage match={match} />;
  if (run !== null && positions.length > 0) return <StoredStage key={run} run={run} positions={positions} />;
  if (fork !== null && positions.length > 0) {
    const [position] = positions;
    return (
      <ForkSetup
        key={`${fork} ${position}`}
        run={fork}
        position={position}
        step={wholeNumberIn(params.get("step")) ?? 0}
        keepsPlayer={params.get("player") === "own"}
      />
    );
  }
  return <NewSetup params={params} />;
}

function NewSetup({ params }: { readonly params: URLSearchParams }): ReactNode {
  useLayoutEffect(() => {
    const [typed, player] = [params.get("f"), params.get("player")];
    if (typed !== null) useChoices.setState({ source: "typed", typed });
    if (player === "model") editSeat(0, { kind: player });
    if (typed !== null || player !== null) updateRoute({ f: undefined, player: undefined }, { replace: true });
  }, [params]);
  const linked = params.get("problem");
  const problem = useProblem(linked);
  return (
    <Setup
      lead={
        isSearch(problem.task)
          ? "Watch a player look for a certificate, call by call."
          : "Watch a player answer in one turn."
      }
      task={problem.task}
      challenge={problem.isStale ? undefined : problem.challenge}
    >
      <ProblemPanel problem={problem} isLinked={linked !== null} />
    </Setup>
  );
}
