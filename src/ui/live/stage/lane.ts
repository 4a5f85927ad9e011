import { createStore, type StoreApi } from "zustand";
import type { Retry } from "../../../chat/client";
import type { Reply } from "../../../chat/messages";
import { poolWorkbench } from "../../../engine/pool-workbench";
import { systemClock } from "../../../engine/system-clock";
import type { Episode } from "../../../episode/episode";
import type { Agent } from "../../../harness/agent";
import { type Game, playEpisode } from "../../../harness/loop";
import { builtInAgent } from "../../../harness/players/built-in";
import { type ModelGame, playModelEpisode } from "../../../harness/players/fair-play";
import { modelAgent } from "../../../harness/players/model";
import { type PersonMove, personAgent } from "../../../harness/players/person";
import { protocolFor } from "../../../harness/rules";
import type { Stopwatch } from "../../../harness/stopwatch";
import { pools } from "../../engine";
import { describeStorageError } from "../../storage/database";
import { connectionTo } from "../connection/proxy";
import { EMPTY_MOVE, type MoveForm } from "../parts/call-form";
import type { Challenge, PlayerSetup } from "./plan";
import { Recording } from "./recording";

export interface LaneState {
  readonly episode: Episode;
  /** The reply that is arriving: empty from the start of the player's turn. */
  readonly draft?: Reply;
  readonly retry?: Retry;
  /** Why the episode was started again. */
  readonly notice?: string;
  readonly stopwatch?: Stopwatch;
  /** Set while a person is to move. */
  readonly move?: (move: PersonMove) => void;
  /** Why the last write to storage failed. */
  readonly unsaved?: string;
}

/** Each draft is a render, and each saved one a write. */
const DRAFT_SHOWN_MS = 40;
const DRAFT_SAVED_MS = 1000;

const workbench = poolWorkbench(pools.background);

function modelOf({ profile, settings }: PlayerSetup & { kind: "model" }): ModelGame["model"] {
  return { connection: connectionTo(profile, settings), settings, server: profile.baseUrl ?? profile.name };
}

/** One player's episode in play. It lives outside React, so play goes on while another screen is shown. */
export class Lane {
  readonly store: StoreApi<LaneState>;
  /** Here, so that it outlasts a visit to another screen. */
  readonly form = createStore<MoveForm>(() => EMPTY_MOVE);
  private readonly agent: Agent;
  private readonly recording: Recording;
  private readonly stopper = new AbortController();
  private draft: Reply | undefined;
  private savedDraft: Reply | undefined;

  constructor(
    private readonly challenge: Challenge,
    private readonly setup: PlayerSetup,
    run: { id: string; name: string },
  ) {
    const { id, target, metadata } = challenge;
    this.agent = this.agentFor(setup);
    const protocol = protocolFor(target.task, setup.protocol);
    this.store = createStore(() => ({
      episode: { id, target, metadata, events: [], player: this.agent.player, protocol },
    }));
    this.recording = new Recording(run, (error) =>
      this.store.setState({ unsaved: error === undefined ? undefined : describeStorageError(error) }),
    );
  }

  /** The episode's position in its run. */
  register(): Promise<number | undefined> {
    return this.recording.begin(this.store.getState().episode);
  }

  async play(): Promise<void> {
    const timers = [
      setInterval(() => this.showDraft(), DRAFT_SHOWN_MS),
      setInterval(() => this.saveDraft(), DRAFT_SAVED_MS),
    ];
    try {
      const { setup } = this;
      const game: Omit<Game, "agent"> = {
        ...this.challenge,
        protocol: setup.protocol,
        workbench,
        clock: systemClock,
        signal: this.stopper.signal,
        onProgress: (episode) => this.advance(episode),
        onDraft: (draft) => {
          this.draft = draft;
        },
        onRetry: (retry) => this.store.setState({ retry, draft: undefined }),
      };
      if (setup.kind !== "model") await playEpisode({ ...game, agent: this.watched(this.agent) });
      else {
        const onNotice = (notice: string): void => this.store.setState({ notice });
        await playModelEpisode({ ...game, model: modelOf(setup), wrap: (agent) => this.watched(agent), onNotice });
      }
    } catch (error) {
      // A bug of ours must still end the episode, and not as the player's failure.
      const { episode } = this.store.getState();
      this.advance({
        ...episode,
        events: [...episode.events, { kind: "stop", reason: "fault", detail: String(error) }],
      });
      throw error;
    } finally {
      for (const timer of timers) clearInterval(timer);
    }
  }

  stop(): void {
    this.stopper.abort();
  }

  private watched({ player, move }: Agent): Agent {
    return {
      player,
      move: (context) => {
        const draft = player.kind === "person" ? undefined : { text: "", calls: [] };
        this.store.setState({ stopwatch: context.stopwatch, draft });
        return move(context);
      },
    };
  }

  private advance(episode: Episode): void {
    this.draft = undefined;
    this.store.setState({ episode, draft: undefined, retry: undefined, move: undefined });
    this.recording.keep(episode);
  }

  private showDraft(): void {
    const { draft } = this;
    if (draft !== undefined && draft !== this.store.getState().draft) this.store.setState({ draft, retry: undefined });
  }

  /** Minutes of reasoning are worth keeping past a reload, so the stored episode ends in the reply so far. */
  private saveDraft(): void {
    if (this.draft === undefined || this.draft === this.savedDraft) return;
    this.savedDraft = this.draft;
    const { text, reasoning } = this.draft;
    const { episode, stopwatch } = this.store.getState();
    const at = Math.round(stopwatch?.milliseconds() ?? 0);
    this.recording.keep({
      ...episode,
      events: [...episode.events, { kind: "turn", text, reasoning, cutOff: true, at }],
    });
  }

  private agentFor(setup: PlayerSetup): Agent {
    switch (setup.kind) {
      case "person":
        return personAgent(() => new Promise((move) => this.store.setState({ move })));
      case "model":
        return modelAgent(modelOf(setup));
      default:
        return builtInAgent(setup.kind, workbench, setup.pauseMilliseconds);
    }
  }
}
