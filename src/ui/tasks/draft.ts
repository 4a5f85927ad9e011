import { useEffect, useLayoutEffect, useMemo, useState } from "react";
import { create } from "zustand";
import { createJSONStorage, persist } from "zustand/middleware";
import { literalText } from "../../chat/literal";
import { wrapAnswer } from "../../tasks/answer";
import type { TaskName } from "../../tasks/problem";
import { terminalText } from "../../tasks/terminal-text";
import { currentRoute, hrefTo, navigate, updateRoute, useRoute } from "../route";
import { PRESENTATIONS } from "./presentation";

/** The text of each box, by name. `reply` is a whole response, as a model would write it. */
export type Draft = Readonly<Record<string, string>>;

/** Browsers throttle a page that rewrites its URL at every key. */
const SAVE_DELAY_MS = 250;

interface Typed {
  /** By problem. `over` is the URL's text when the draft was typed. */
  readonly edits: Readonly<Record<string, { readonly over: string; readonly draft: Draft } | undefined>>;
  /** The screen's last address. */
  readonly query: string;
}

/** For as long as the tab lives, so that a look at another screen or problem loses nothing. */
const useTyped = create(
  persist<Typed>(() => ({ edits: {}, query: "" }), {
    name: "squarely.tasks",
    storage: createJSONStorage(() => sessionStorage),
  }),
);

/** The screen's values. The link in the top bar has none, and leads back to where the user left. */
export function useTasksParams(): URLSearchParams {
  const { params } = useRoute();
  const [left] = useState(() => (params.size === 0 ? useTyped.getState().query : ""));
  const [arrival] = useState(params);
  const query = params === arrival && left !== "" ? left : String(params);
  useLayoutEffect(() => {
    useTyped.setState({ query });
    if (query !== "" && location.hash === hrefTo("tasks")) {
      navigate(hrefTo("tasks", {}, new URLSearchParams(query)), { replace: true });
    }
  }, [query, left]);
  return useMemo(() => new URLSearchParams(query), [query]);
}

/** The answer being typed. It is copied to the URL, and a URL from outside that holds another answer replaces it. */
export function useDraft(task: TaskName): [Draft, (change: Draft) => void] {
  const { params } = useRoute();
  const names = ["reply", ...PRESENTATIONS[task].fields.map(({ name }) => name)];
  const saved = Object.fromEntries(names.map((name) => [name, params.get(name) ?? ""]));
  const place = placeIn(params);
  const version = JSON.stringify(saved);
  const edit = useTyped(({ edits }) => edits[place]);
  const isBlank = Object.values(saved).every((text) => text === "");
  const draft = edit !== undefined && (edit.over === version || isBlank) ? edit.draft : saved;
  const unsaved = JSON.stringify(draft) === version ? undefined : draft;
  useEffect(() => {
    if (unsaved === undefined) return;
    const timer = setTimeout(() => {
      // The URL can move on before this hook hears of it, and an answer must not follow to another problem.
      const now = currentRoute();
      if (now.screen !== "tasks" || placeIn(now.params) !== place) return;
      updateRoute(unsaved, { replace: true });
      keep(place, JSON.stringify(unsaved), unsaved);
    }, SAVE_DELAY_MS);
    return () => clearTimeout(timer);
  }, [unsaved, place]);
  return [{ ...saved, ...draft }, (change) => keep(place, version, { ...saved, ...draft, ...change })];
}

function keep(place: string, over: string, draft: Draft): void {
  useTyped.setState(({ edits }) => ({ edits: { ...edits, [place]: { over, draft } } }));
}

function placeIn(params: URLSearchParams): string {
  return ["task", "seed", "index"].map((key) => params.get(key)).join();
}

/** The response that the boxes stand for; undefined while all are empty. */
export function responseOf(task: TaskName, draft: Draft): string | undefined {
  const entries = PRESENTATIONS[task].fields.map(({ name }) => [name, draft[name]]);
  if (entries.every(([, text]) => text.trim() === "")) return undefined;
  if (entries.length > 1) return wrapAnswer(literalText(Object.fromEntries(entries)));
  return wrapAnswer(task === "sos" ? terminalText(draft.answer) : draft.answer);
}

/** The boxes that hold a reference answer. */
export function draftOf(task: TaskName, reference: string): Draft {
  if (PRESENTATIONS[task].fields.length > 1) return JSON.parse(reference);
  return { answer: task === "sos" ? JSON.parse(reference).SOSPolynomial : reference };
}
