import { useEffect, useState } from "react";
import { literalText } from "../../chat/literal";
import { wrapAnswer } from "../../tasks/answer";
import type { TaskName } from "../../tasks/problem";
import { terminalText } from "../../tasks/terminal-text";
import { currentRoute, updateRoute, useRoute } from "../route";
import { PRESENTATIONS } from "./presentation";

/** The text of each box, by name. `reply` is a whole response, as a model would write it. */
export type Draft = Readonly<Record<string, string>>;

/** Browsers throttle a page that rewrites its URL at every key. */
const SAVE_DELAY_MS = 250;

/** The answer being typed. It lives in the URL, and a change of the URL from outside replaces it. */
export function useDraft(task: TaskName): [Draft, (change: Draft) => void] {
  const { params } = useRoute();
  const names = ["reply", ...PRESENTATIONS[task].fields.map(({ name }) => name)];
  const saved = Object.fromEntries(names.map((name) => [name, params.get(name) ?? ""]));
  const place = placeIn(params);
  const version = JSON.stringify([place, saved]);
  const [edit, setEdit] = useState<{ over: string; draft: Draft }>();
  const unsaved = edit?.over === version ? edit.draft : undefined;
  useEffect(() => {
    if (unsaved === undefined) return;
    const timer = setTimeout(() => {
      // The URL can move on before this hook hears of it, and an answer must not follow to another problem.
      const now = currentRoute();
      if (now.screen === "tasks" && placeIn(now.params) === place) updateRoute(unsaved, { replace: true });
      setEdit(undefined);
    }, SAVE_DELAY_MS);
    return () => clearTimeout(timer);
  }, [unsaved, place]);
  const draft = unsaved ?? saved;
  return [draft, (change) => setEdit({ over: version, draft: { ...draft, ...change } })];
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
