import type { Episode, EpisodeEvent, Player, StopEvent } from "../../episode/episode";
import type { Protocol } from "../../episode/protocol";
import { latestMessages, replyOfMessage, turnsIn } from "../../harness/conversation";
import { Environment } from "../../harness/environment";
import { finalResponse, outcomeOf } from "../../harness/result";
import { TOOL_SCHEMAS } from "../../harness/tool-schemas";
import type { Profile } from "../../tasks/reward";
import type { QuickWorkbench } from "../eval/workbench";
import { UsageError } from "../exit";
import { OpenEpisodes } from "./open-episodes";
import type { Request, RequestOf } from "./requests";

export interface ServiceOptions {
  readonly workbench: QuickWorkbench;
  /** For requests that name no others. */
  readonly protocol: Protocol;
  readonly profile: Profile;
  readonly player: Player;
  /** For open episodes, in all. */
  readonly mostBytes: number;
  readonly onEpisode?: (episode: Episode) => void;
}

interface Play {
  readonly id: string;
  readonly metadata: Episode["metadata"];
  readonly environment: Environment;
  readonly profile: Profile;
  /** Settles when the requests that have come for it are answered. */
  latest: Promise<unknown>;
}

/** What an episode and each of its events take beside their text, roughly. */
const [EPISODE_BYTES, EVENT_BYTES] = [1500, 200];

/** Answers the requests of `squarely env`. One that can't be answered rejects with a UsageError. */
export class EnvironmentService {
  private readonly open: OpenEpisodes<Play>;

  constructor(private readonly options: ServiceOptions) {
    this.open = new OpenEpisodes(options.mostBytes, (play) => this.abandon(play));
  }

  async answer(request: Request): Promise<object> {
    const { workbench, protocol } = this.options;
    switch (request.op) {
      case "reset":
        return this.reset(request);
      case "step":
        return this.inTurn(request.episode, (environment) =>
          environment.step(replyOfMessage(request.message, environment.protocol, request)),
        );
      case "end":
        return this.inTurn(request.episode, async (environment) => environment.stop("cut-off"));
      case "score":
        return this.score(request);
      case "call":
        return { content: JSON.stringify(await workbench.call(request.name, request.arguments, protocol.callSeconds)) };
    }
  }

  /** Requires that every request is answered. */
  close(): void {
    this.open.dropAll();
  }

  private async reset(request: RequestOf<"reset">): Promise<object> {
    const play = await this.start(request);
    const { events, protocol } = play.environment;
    const episode = this.open.newName();
    this.open.keep(episode, play, sizeOf(play));
    return { episode, messages: latestMessages(events), tools: protocol.tools === "native" ? TOOL_SCHEMAS : [] };
  }

  private async start({ problem, rules, profile, metadata }: RequestOf<"reset" | "score">): Promise<Play> {
    const { workbench, protocol: usual } = this.options;
    const read = await workbench.playable(problem.target);
    if (!read.ok) throw new UsageError(`problem: ${read.message}`);
    const { protocol: name = usual.name, ...budgets } = rules ?? {};
    const environment = new Environment({ target: read.target, protocol: { ...usual, name, ...budgets }, workbench });
    await environment.reset();
    return {
      id: problem.id ?? "problem",
      metadata: { ...read.strata, ...problem.metadata, ...metadata },
      environment,
      profile: profile ?? this.options.profile,
      latest: Promise.resolve(),
    };
  }

  /** Requests for one episode take effect in the order of their lines. */
  private inTurn(name: string, move: (environment: Environment) => Promise<void>): Promise<object> {
    const missing = (): UsageError =>
      new UsageError(
        `There is no open episode ${JSON.stringify(name.slice(0, 60))}. It is over, or from another process, or was dropped as abandoned: see --memory.`,
      );
    const play = this.open.get(name);
    if (play === undefined) throw missing();
    const answer = play.latest.then(async () => {
      const { environment } = play;
      if (environment.isOver) throw missing();
      this.open.pin(name);
      await move(environment);
      const messages = latestMessages(environment.events);
      if (!environment.isOver) {
        this.open.keep(name, play, sizeOf(play));
        return { messages, done: false };
      }
      this.open.delete(name);
      return { messages, done: true, ...(await this.conclude(play, true)) };
    });
    play.latest = answer.catch(() => {});
    return answer;
  }

  /** The transcript's own tool results are not believed: its turns are played again, as far as the rules let them. */
  private async score(request: RequestOf<"score">): Promise<object> {
    const play = await this.start(request);
    const { environment } = play;
    const turns = turnsIn(request.messages, environment.target);
    for (const [i, message] of turns.entries()) {
      if (environment.isOver) break;
      const circumstances = i === turns.length - 1 ? request : { ...request, finish_reason: "stop" };
      await environment.step(replyOfMessage(message, environment.protocol, circumstances));
    }
    if (!environment.isOver) environment.stop("cut-off");
    return this.conclude(play, request.record ?? false);
  }

  private async conclude(play: Play, isRecorded: boolean): Promise<object> {
    const { target, events } = play.environment;
    const { reason, detail } = events.at(-1) as StopEvent;
    if (isRecorded) this.record(play);
    if (reason === "fault" || reason === "stopped") throw new UsageError(`The episode has no reward. ${detail}`);
    const grade = await this.options.workbench.grade(target, finalResponse(events));
    if (grade.kind === "bad-problem") throw new UsageError(`problem: ${grade.message}`);
    return {
      outcome: outcomeOf(grade),
      reward: grade.rewards[play.profile],
      stop: reason,
      detail: grade.failed?.detail,
    };
  }

  /** An episode in which the player never moved is not worth a line. */
  private abandon(play: Play): void {
    const { environment } = play;
    if (environment.isOver) return;
    environment.stop("stopped", "The trainer abandoned it.");
    if (environment.events.some(({ kind }) => kind === "turn")) this.record(play);
  }

  private record({ id, metadata, environment }: Play): void {
    this.options.onEpisode?.({ id, ...environment.position, metadata, player: this.options.player });
  }
}

function sizeOf({ environment, metadata }: Play): number {
  const characters = (event: EpisodeEvent): number => {
    if (event.kind === "call") return event.name.length + event.arguments.length;
    return event.kind === "stop" ? 0 : event.text.length + (event.kind === "turn" ? (event.reasoning?.length ?? 0) : 0);
  };
  const base = EPISODE_BYTES + JSON.stringify(metadata).length;
  return environment.events.reduce((total, event) => total + EVENT_BYTES + characters(event), base);
}
