import { create } from "zustand";
import { persist } from "zustand/middleware";
import { draftStorage } from "../components/draft-storage";
import { toast } from "../components/toast";
import { EXAMPLES } from "./examples";
import type { Draft } from "./link";

interface Drafts {
  readonly draft: Draft;
  /** Drafts that an example, a link or a found certificate displaced, latest first. */
  readonly earlier: readonly Draft[];
}

const MOST_EARLIER = 8;

export const useDrafts = create(
  persist<Drafts>(() => ({ draft: EXAMPLES[0].draft, earlier: [] }), {
    name: "squarely.check",
    version: 1,
    storage: draftStorage(),
  }),
);

function sameDraft(a: Draft, b: Draft): boolean {
  return (
    a.polynomial === b.polynomial && a.certificate === b.certificate && a.given === b.given && a.strict === b.strict
  );
}

export function editDraft(change: Partial<Draft>): void {
  useDrafts.setState(({ draft }) => ({ draft: { ...draft, ...change } }));
}

/** Replaces text that the user may have typed, keeping it among the earlier drafts. */
export function replaceDraft(change: Partial<Draft>, announcement: string): void {
  const { draft, earlier } = useDrafts.getState();
  const merged = { ...draft, ...change };
  // The editors keep "\n" alone, and spans must count what they count.
  const next = {
    ...merged,
    polynomial: merged.polynomial.replace(/\r\n?/g, "\n"),
    certificate: merged.certificate.replace(/\r\n?/g, "\n"),
  };
  if (sameDraft(draft, next)) return;
  const isOwn =
    draft.polynomial + draft.certificate !== "" && !EXAMPLES.some((example) => sameDraft(example.draft, draft));
  const others = earlier.filter((other) => !sameDraft(other, draft) && !sameDraft(other, next));
  useDrafts.setState({ draft: next, earlier: [...(isOwn ? [draft] : []), ...others].slice(0, MOST_EARLIER) });
  if (isOwn) toast(announcement, { label: "Undo", run: () => replaceDraft(draft, "Undone") });
}
