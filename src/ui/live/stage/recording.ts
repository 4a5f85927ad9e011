import type { Episode } from "../../../episode/episode";
import { appendEpisode, replaceEpisode } from "../../storage/episodes";
import { createRun, listRuns } from "../../storage/runs";

/**
 * Each day's live episodes make one run. If that is deleted, the next gets another id: under the old one, a tab that is
 * still playing would write over whichever new episode had taken its position.
 */
export async function todaysRun(): Promise<{ id: string; name: string }> {
  const today = new Date();
  const name = `Live, ${today.toLocaleDateString("en-GB", { dateStyle: "medium" })}`;
  const prefix = `live-${today.getFullYear()}-${today.getMonth() + 1}-${today.getDate()}-`;
  // Storage that can't be read is reported by the first write.
  const stored = (await listRuns().catch(() => [])).find(({ id }) => id.startsWith(prefix));
  return { id: stored?.id ?? prefix + today.getTime().toString(36), name };
}

/** Keeps one growing episode in storage. While a write is under way, only the latest state waits for its turn. */
export class Recording {
  private position: number | undefined;
  private waiting: Episode | undefined;
  private isWriting = false;

  /** `onWritten` gets the error of each write, or undefined. A failure never stops play. */
  constructor(
    private readonly run: { id: string; name: string },
    private readonly onWritten: (error: unknown) => void,
  ) {}

  /** Takes the episode's place in the run. Undefined when storage refuses it. */
  async begin(episode: Episode): Promise<number | undefined> {
    await this.keep(episode);
    return this.position;
  }

  async keep(episode: Episode): Promise<void> {
    this.waiting = episode;
    if (this.isWriting) return;
    this.isWriting = true;
    while (this.waiting !== undefined) {
      const latest = this.waiting;
      this.waiting = undefined;
      await this.write(latest).then(() => this.onWritten(undefined), this.onWritten);
    }
    this.isWriting = false;
  }

  private async write(episode: Episode): Promise<void> {
    if (this.position !== undefined) return replaceEpisode(this.run.id, this.position, episode);
    this.position = await appendEpisode(await createRun({ ...this.run, origin: "live" }), episode);
  }
}
