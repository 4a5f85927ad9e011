const STORAGE_KEY = "squarely.launch-token.v1";

/**
 * Moves the launch token from the URL to this origin's storage, where a reload and a second tab find it, and where no
 * copied link can carry it. Call it before routing. Pasting the link into an open tab only changes the fragment.
 */
export function takeLaunchToken(): void {
  const take = (): void => {
    const fragment = new URLSearchParams(location.hash.slice(1));
    const token = fragment.get("token");
    if (token === null || location.hash.startsWith("#/")) return;
    localStorage.setItem(STORAGE_KEY, token);
    history.replaceState(null, "", fragment.has("logs") ? "#/runs?open=served" : "#/");
  };
  take();
  addEventListener("hashchange", take);
}

/** False on a static host, which has no proxy and offers no logs. */
export function isServed(): boolean {
  return document.querySelector('meta[name="squarely-server"]') !== null;
}

export function hasLaunchToken(): boolean {
  return localStorage.getItem(STORAGE_KEY) !== null;
}

/** Read anew each time: once a restarted server has opened a tab, the older tabs work again too. */
export function tokenHeader(): { authorization: string } {
  return { authorization: `Bearer ${localStorage.getItem(STORAGE_KEY)}` };
}

/** Calls a route of `squarely serve`, such as "logs". */
export function apiFetch(path: string, init: Omit<RequestInit, "headers"> = {}): Promise<Response> {
  return fetch(`/api/${path}`, { ...init, headers: { ...tokenHeader(), "content-type": "application/json" } });
}
