import { toast } from "../toast";
import type { Draft } from "./link";

/** A draft in localStorage. Each has a key of its own, so no tab ever writes another's. */
export interface Shelved {
  readonly key: string;
  readonly draft: Draft;
  /** When it was last on screen, in milliseconds since the epoch. */
  readonly at: number;
  /** False for what a link, an example or a button wrote, which can be had again. */
  readonly isTyped: boolean;
}

const PREFIX = "squarely.draft.";
const THIS_TAB = "squarely.open-draft";

/** Counted apart, so that no number of fixes and hints pushes out anything that was typed. */
const [MOST_TYPED, MOST_OTHERS] = [200, 8];

export function newKey(): string {
  return PREFIX + crypto.getRandomValues(new Uint32Array(2)).join("-");
}

function parsed<T>(text: string | null): T | undefined {
  try {
    return JSON.parse(text ?? "") ?? undefined;
  } catch {
    return undefined;
  }
}

export function shelvedAt(key: string): Shelved | undefined {
  const found = parsed<Shelved>(localStorage.getItem(key));
  return found?.draft && found;
}

/** Latest first. */
export function shelf(): Shelved[] {
  const keys = Object.keys(localStorage).filter((key) => key.startsWith(PREFIX));
  return keys.flatMap((key) => shelvedAt(key) ?? []).sort((a, b) => b.at - a.at);
}

/** A full store must not stop typing, so it is reported and the draft lives on in the page. */
export function shelve(entry: Shelved): boolean {
  try {
    sessionStorage.setItem(THIS_TAB, JSON.stringify(entry));
    localStorage.setItem(entry.key, JSON.stringify(entry));
    return true;
  } catch {
    toast("This draft is not saved: the browser has no room for it.");
    return false;
  }
}

export function trimShelf(): void {
  const all = shelf();
  const past = (typed: boolean, most: number): Shelved[] => all.filter(({ isTyped }) => isTyped === typed).slice(most);
  for (const { key } of [...past(true, MOST_TYPED), ...past(false, MOST_OTHERS)]) localStorage.removeItem(key);
}

/** What this tab had before a reload, or else the latest of any tab. */
export function lastOpen(): Shelved | undefined {
  shelveReleased();
  return parsed<Shelved>(sessionStorage.getItem(THIS_TAB)) ?? shelf().at(0);
}

/** Release 0.1.0 kept every draft under one key. */
function shelveReleased(): void {
  const { state } =
    parsed<{ state?: { draft: Draft; earlier: Draft[] } }>(localStorage.getItem("squarely.check")) ?? {};
  if (state === undefined) return;
  const entries = [state.draft, ...state.earlier].map((draft, n) => ({
    key: newKey(),
    draft,
    at: Date.now() - 1 - n,
    isTyped: true,
  }));
  if (entries.reverse().every(shelve)) localStorage.removeItem("squarely.check");
}
