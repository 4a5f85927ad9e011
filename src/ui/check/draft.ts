import { create } from "zustand";
import { toast } from "../toast";
import { lastOpen, newKey, type Shelved, shelf, shelve, shelvedAt, trimShelf } from "./draft-shelf";
import { EXAMPLES } from "./examples";
import type { Draft } from "./link";

interface Drafts {
  readonly draft: Draft;
  /** The drafts that were displaced, and those of other tabs, latest first. */
  readonly earlier: readonly Draft[];
}

let open: Shelved = lastOpen() ?? { key: newKey(), draft: EXAMPLES[0].draft, at: 0, isTyped: false };

export const useDrafts = create<Drafts>(() => ({ draft: open.draft, earlier: earlierDrafts() }));

addEventListener("storage", () => useDrafts.setState({ earlier: earlierDrafts() }));

function sameDraft(a: Draft, b: Draft | undefined): boolean {
  return (
    a.polynomial === b?.polynomial && a.certificate === b.certificate && a.given === b.given && a.strict === b.strict
  );
}

function isOwn(draft: Draft): boolean {
  return (
    draft.polynomial + draft.certificate + draft.given !== "" &&
    !EXAMPLES.some((example) => sameDraft(example.draft, draft))
  );
}

function earlierDrafts(): Draft[] {
  const own = shelf()
    .map(({ draft }) => draft)
    .filter((draft) => isOwn(draft) && !sameDraft(draft, open.draft));
  return own.filter((draft, n) => own.findIndex((other) => sameDraft(draft, other)) === n);
}

/** Where this tab may write. If another tab has changed the draft that both had open, this one goes on with a copy. */
function ownKey(): string {
  const stored = shelvedAt(open.key);
  return stored === undefined || sameDraft(open.draft, stored.draft) || !isShelved ? open.key : newKey();
}

/** False after a write that found no room. */
let isShelved = true;

function keep(entry: Omit<Shelved, "at">): void {
  open = { ...entry, at: Math.max(Date.now(), open.at + 1) };
  isShelved = shelve(open);
}

export function editDraft(change: Partial<Draft>): void {
  const [key, draft] = [ownKey(), { ...open.draft, ...change }];
  if (sameDraft(draft, open.draft)) return;
  const isCopy = key !== open.key;
  keep({ key, draft, isTyped: true });
  useDrafts.setState({ draft, ...(isCopy && { earlier: earlierDrafts() }) });
}

/** Replaces text that the user may have typed, keeping it among the earlier drafts. */
export function replaceDraft(change: Partial<Draft>, announcement: string): void {
  const { draft } = open;
  const merged = { ...draft, ...change };
  // The editors keep "\n" alone, and spans must count what they count.
  const next = {
    ...merged,
    polynomial: merged.polynomial.replace(/\r\n?/g, "\n"),
    certificate: merged.certificate.replace(/\r\n?/g, "\n"),
  };
  if (sameDraft(draft, next)) return;
  if (isOwn(draft)) keep({ ...open, key: ownKey() });
  keep(shelf().find((each) => sameDraft(each.draft, next)) ?? { key: newKey(), draft: next, isTyped: false });
  trimShelf();
  useDrafts.setState({ draft: next, earlier: earlierDrafts() });
  if (isOwn(draft)) toast(announcement, { label: "Undo", run: () => replaceDraft(draft, "Undone") });
}
