import { GitFork, Undo2, X } from "lucide-react";
import { type ReactNode, useState } from "react";
import type { Episode } from "../../../episode/episode";
import { forkPrefix } from "../../../harness/fork";
import { PERSON } from "../../../harness/players/person";
import { lastAnswer } from "../../../tasks/answer";
import type { Problem } from "../../../tasks/problem";
import { Button, LinkButton } from "../../components/Button";
import { EmptyState, Loading } from "../../components/EmptyState";
import { Notice } from "../../components/Notice";
import { Panel } from "../../components/Panel";
import { EpisodeView } from "../../episode/EpisodeView";
import { useAnalysis } from "../../episode/useAnalysis";
import { hrefTo, updateRoute } from "../../route";
import { useEpisode } from "../../storage/episodes";
import { ProblemBanner } from "../parts/ProblemBanner";
import { Setup } from "../setup/Setup";
import type { Challenge } from "../stage/plan";
import { MissingEpisode } from "../stage/StoredStage";
import { type EditableEvent, useEpisodeEdits } from "./edits";
import styles from "./Fork.module.css";
import { StepEditor } from "./StepEditor";
import { useOwnPlayer } from "./useOwnPlayer";

interface ForkProps {
  readonly run: string;
  readonly position: number;
  readonly step: number;
  readonly keepsPlayer: boolean;
}

export function ForkSetup(props: ForkProps): ReactNode {
  const { data: episode, error } = useEpisode(props.run, props.position);
  if (episode === undefined && error === null) return <Loading />;
  if (!episode) return <MissingEpisode error={error} />;
  const step = episode.events.findLastIndex(({ kind }, index) => index <= props.step && kind !== "stop");
  if (episode.target === null || step < 0) {
    return (
      <EmptyState
        icon={GitFork}
        title="This episode can’t be forked"
        actions={<LinkButton href={hrefTo("live")}>Set up a new one</LinkButton>}
      >
        {episode.target === null ? "Its log names no target to play for." : "Nothing was played in it."}
      </EmptyState>
    );
  }
  return <Fork {...props} step={step} episode={episode} target={episode.target} />;
}

function Fork({
  run,
  position,
  step,
  keepsPlayer,
  episode,
  target,
}: ForkProps & { readonly episode: Episode; readonly target: Problem }): ReactNode {
  useOwnPlayer(episode, keepsPlayer);
  const { edits, setEdit } = useEpisodeEdits(run, position, episode);
  const edited = edits.get(step);
  const setEdited = (next: EditableEvent | undefined): void => setEdit(step, next);
  const elsewhere = [...edits.keys()].filter((other) => other !== step);
  const [reverts, setReverts] = useState(0);
  const squares = useAnalysis(episode).analysis?.summary.squares;
  const event = edited ?? (episode.events[step] as EditableEvent);
  const revert = (): void => {
    setEdited(undefined);
    setReverts(reverts + 1);
  };

  // Of the metadata only the stratum carries over: a logged score is a claim about the old ending.
  const fork = { run, position, step, edited: edited !== undefined, player: episode.player?.name ?? null };
  const challenge: Challenge = {
    id: episode.id,
    target,
    metadata: { ...(squares !== undefined && { squares }), fork },
    prefix: forkPrefix(episode.events, step, edited),
    // An answer that was written into a reply is its writer's.
    prefixPlayer: edited?.kind === "turn" ? PERSON : episode.player,
  };
  const leave = <LinkButton variant="quiet" icon={X} label="Leave the fork" href={hrefTo("live")} />;
  return (
    <Setup
      lead="Pick a step, change it if you like, and go on with any player."
      task={target.task}
      challenge={challenge}
      obstacle={
        elsewhere.length > 0 ? `Step ${elsewhere[0] + 1} is edited, and this fork is from step ${step + 1}.` : undefined
      }
    >
      <Panel title={["Fork", episode.id, episode.player?.name].filter(Boolean).join(" · ")} actions={leave} flush>
        <div className={styles.statement}>
          <ProblemBanner target={target} />
        </div>
        <div className={styles.fork}>
          <div className={styles.episode}>
            <EpisodeView
              episode={episode}
              step={step}
              keys
              hideTarget
              onStep={(chosen) => updateRoute({ step: chosen }, { replace: true })}
            />
          </div>
          <section className={styles.editor} aria-label="The step to go on from">
            <div className={styles.row}>
              <h3>Step {step + 1}</h3>
              <Button variant="quiet" icon={Undo2} disabled={edited === undefined} onClick={revert}>
                As logged
              </Button>
            </div>
            {elsewhere.map((other) => (
              <Notice
                key={other}
                tone="warning"
                actions={
                  <>
                    <Button onClick={() => updateRoute({ step: other }, { replace: true })}>
                      Go to step {other + 1}
                    </Button>
                    <Button onClick={() => setEdit(other, undefined)}>Discard that edit</Button>
                  </>
                }
              >
                You edited step {other + 1}. A fork takes only the edit of the step that it goes on from.
              </Notice>
            ))}
            <StepEditor key={`${step} ${reverts}`} problem={target} event={event} onChange={setEdited} />
            <p>
              {whatFollows(event, episode.events.slice(0, step))} Earlier calls count against the budget, and the clock
              starts again.
            </p>
          </section>
        </div>
      </Panel>
    </Setup>
  );
}

function whatFollows(event: EditableEvent, before: Episode["events"]): string {
  const reply = before.findLast(({ kind }) => kind !== "call");
  if (event.kind === "call" && reply?.kind === "turn" && lastAnswer(reply.text) !== undefined)
    return "This call’s reply holds an answer, so the call is not run and an edit changes nothing.";
  if (event.kind === "call") return "This call is run again, and the player goes on from its result.";
  if (event.kind !== "turn") return "The player goes on from here, and takes this text as it stands.";
  if (lastAnswer(event.text) !== undefined)
    return "This reply holds an answer, which is judged. For a new reply, pick the step before.";
  if (event.cutOff) return "This reply was cut off, so the player makes it anew, unless you finish it here.";
  return "This reply’s calls are run again, and the player goes on from their results.";
}
