import { useMemo, useSyncExternalStore } from "react";

export const SCREENS = ["check", "runs", "live", "tasks"] as const;

export type Screen = (typeof SCREENS)[number];

/** Undefined and empty values are left out; a list repeats its key. Values stay strings, so no digit is ever lost. */
export type RouteValues = Readonly<Record<string, string | number | readonly string[] | undefined>>;

/** `#/runs?run=…&episode=…`. Keeping all of it in the hash lets the build work under any path of any static host. */
export interface Route {
  readonly screen: Screen;
  readonly params: URLSearchParams;
}

function parse(hash: string): Route {
  const [, path, query] = /^#?\/?([^?]*)\??(.*)$/s.exec(hash) ?? [];
  // We write a space as + and a plus as %2B. In a link that someone typed, which has no %2B, + between terms is a plus.
  const isTyped =
    path === "check" && !/%2B|\+-\+|\+(?:%3E|%3C|%3D|%E2%89)|%2C\+/i.test(query) && /\^|[()]|%20|\*\*\d+\+/.test(query);
  const params = new URLSearchParams(isTyped ? query.replaceAll("+", "%2B") : query);
  return { screen: SCREENS.find((screen) => screen === path) ?? "check", params };
}

export function currentRoute(): Route {
  return parse(location.hash);
}

/**
 * The hash as of the last announced change. `location.hash` changes a moment earlier, and a screen that rendered in
 * between would take the next screen's values for its own.
 */
let announced: string | undefined;

const listeners = new Set<() => void>();

/** One event listener for all: React renders between two, and the old screen would again see the new values. */
function announce(): void {
  announced = location.hash;
  for (const listener of listeners) listener();
}

function subscribe(listener: () => void): () => void {
  announced ??= location.hash;
  addEventListener("hashchange", announce);
  listeners.add(listener);
  return () => listeners.delete(listener);
}

export function useRoute(): Route {
  const hash = useSyncExternalStore(subscribe, () => announced ?? location.hash);
  return useMemo(() => parse(hash), [hash]);
}

/** A link to a screen, with `values` laid over `base`. */
export function hrefTo(screen: Screen, values: RouteValues = {}, base?: URLSearchParams): string {
  const params = new URLSearchParams(base);
  for (const [key, value] of Object.entries(values)) {
    params.delete(key);
    for (const item of [value ?? []].flat()) if (item !== "") params.append(key, String(item));
  }
  return params.size === 0 ? `#/${screen}` : `#/${screen}?${params}`;
}

/** With `replace`, the Back button skips this move: right for stepping and typing. */
export function navigate(href: string, { replace = false } = {}): void {
  if (href === location.hash) return;
  history[replace ? "replaceState" : "pushState"](null, "", href);
  dispatchEvent(new HashChangeEvent("hashchange"));
}

/** Changes some values of the current screen's URL and keeps the rest. */
export function updateRoute(values: RouteValues, options?: { replace?: boolean }): void {
  const { screen, params } = currentRoute();
  navigate(hrefTo(screen, values, params), options);
}
