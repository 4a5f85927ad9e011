import { toast } from "./toast";

const STORAGE_KEY = "squarely.launch-token.v1";

/** Settles once a one-use code, if the link held one, has been exchanged for the token. */
let redeeming: Promise<void> = Promise.resolve();

/**
 * Moves the launch token from the URL to this origin's storage, where a reload and a second tab find it, and where no
 * copied link can carry it. Call it before routing. Pasting the link into an open tab only changes the fragment.
 */
export function takeLaunchToken(): void {
  const take = (): void => {
    const fragment = new URLSearchParams(location.hash.slice(1));
    const [token, code] = [fragment.get("token"), fragment.get("code")];
    if ((token ?? code) === null || location.hash.startsWith("#/")) return;
    if (token !== null) localStorage.setItem(STORAGE_KEY, token);
    else redeeming = redeem(`${code}`);
    history.replaceState(null, "", fragment.has("logs") ? "#/runs?open=served" : "#/");
  };
  take();
  addEventListener("hashchange", take);
}

async function redeem(code: string): Promise<void> {
  const request = { method: "POST", headers: { authorization: `Bearer ${code}` } };
  const response = await fetch("/api/launch", request).catch(() => undefined);
  if (response?.ok) localStorage.setItem(STORAGE_KEY, ((await response.json()) as { token: string }).token);
  else toast("This link is used up. Open the one that squarely printed.");
}

/** False on a static host, which has no proxy and offers no logs. */
export function isServed(): boolean {
  return document.querySelector('meta[name="squarely-server"]') !== null;
}

export async function hasLaunchToken(): Promise<boolean> {
  await redeeming;
  return localStorage.getItem(STORAGE_KEY) !== null;
}

/** Read anew each time: once a restarted server has opened a tab, the older tabs work again too. */
export function tokenHeader(): { authorization: string } {
  return { authorization: `Bearer ${localStorage.getItem(STORAGE_KEY)}` };
}

/** Calls a route of `squarely serve`, such as "logs". */
export async function apiFetch(path: string, init: Omit<RequestInit, "headers"> = {}): Promise<Response> {
  await redeeming;
  return fetch(`/api/${path}`, { ...init, headers: { ...tokenHeader(), "content-type": "application/json" } });
}
