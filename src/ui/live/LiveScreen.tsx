import { type ReactNode, useLayoutEffect } from "react";
import { updateRoute, useRoute } from "../route";
import { ForkSetup } from "./fork/ForkSetup";
import { usePresentation } from "./presentation";
import { useChoices } from "./setup/choices";
import { ProblemPanel } from "./setup/ProblemPanel";
import { Setup } from "./setup/Setup";
import { useProblem } from "./setup/useProblem";
import { MatchStage } from "./stage/MatchStage";
import { useMatch } from "./stage/match";
import { StoredStage } from "./stage/StoredStage";

const MOST_PLAYERS = 2;

/** `?f=` and `?problem=` bring a problem, `?fork=&episode=&step=` a logged episode, and `?run=&episode=` is the stage. */
export function LiveScreen(): ReactNode {
  const { params } = useRoute();
  const match = useMatch((state) => state.match);
  usePresentation();
  const [run, fork] = [params.get("run"), params.get("fork")];
  const positions = params.getAll("episode").map(wholeNumber).slice(0, MOST_PLAYERS);

  if (match?.href === location.hash) return <MatchStage match={match} />;
  if (run !== null && positions.length > 0) return <StoredStage key={run} run={run} positions={positions} />;
  if (fork !== null && positions.length > 0) {
    const [position] = positions;
    return (
      <ForkSetup key={`${fork} ${position}`} run={fork} position={position} step={wholeNumber(params.get("step"))} />
    );
  }
  return <NewSetup brought={params.get("f")} linked={params.get("problem")} />;
}

function NewSetup({ brought, linked }: { readonly brought: string | null; readonly linked: string | null }): ReactNode {
  useLayoutEffect(() => {
    if (brought === null) return;
    useChoices.setState({ source: "typed", typed: brought });
    updateRoute({ f: undefined }, { replace: true });
  }, [brought]);
  const problem = useProblem(linked);
  return (
    <Setup
      lead="Watch a player look for a certificate, call by call."
      task={problem.task}
      challenge={problem.isStale ? undefined : problem.challenge}
    >
      <ProblemPanel problem={problem} isLinked={linked !== null} />
    </Setup>
  );
}

function wholeNumber(text: string | null): number {
  return /^\d{1,9}$/.test(text ?? "") ? Number(text) : 0;
}
