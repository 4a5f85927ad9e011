import { randomBytes } from "node:crypto";

/**
 * Episodes by name, within a bound on their total size. A trainer that abandons an episode says nothing, so the one that
 * has waited longest makes room.
 */
export class OpenEpisodes<T> {
  /** Names from an earlier process must not find another episode here. */
  private readonly prefix = randomBytes(4).toString("hex");
  private count = 0;
  private totalSize = 0;
  /** In order of last use. */
  private readonly entries = new Map<string, { readonly value: T; readonly size: number; isPinned?: boolean }>();

  constructor(
    private readonly mostSize: number,
    private readonly onDropped: (value: T) => void,
  ) {}

  newName(): string {
    return `${this.prefix}-${++this.count}`;
  }

  get(name: string): T | undefined {
    return this.entries.get(name)?.value;
  }

  /** Adds an episode, or notes that it was used and has grown. */
  keep(name: string, value: T, size: number): void {
    this.delete(name);
    this.entries.set(name, { value, size });
    this.totalSize += size;
    if (this.totalSize <= this.mostSize) return;
    // A new iterator walks past every entry that was lately deleted, so each one makes room for many.
    for (const oldest of this.entries.keys()) {
      if (oldest === name || this.totalSize <= 0.95 * this.mostSize) return;
      if (!this.entries.get(oldest)?.isPinned) this.drop(oldest);
    }
  }

  /** Keeps an episode from being dropped until the next `keep`. */
  pin(name: string): void {
    const entry = this.entries.get(name);
    if (entry !== undefined) entry.isPinned = true;
  }

  delete(name: string): void {
    this.totalSize -= this.entries.get(name)?.size ?? 0;
    this.entries.delete(name);
  }

  dropAll(): void {
    for (const name of this.entries.keys()) this.drop(name);
  }

  private drop(name: string): void {
    const value = this.get(name) as T;
    this.delete(name);
    this.onDropped(value);
  }
}
