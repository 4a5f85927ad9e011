import { type UseQueryResult, useQuery } from "@tanstack/react-query";
import { type Connection, newConnection } from "../../../chat/connection";
import { statusFailure } from "../../../chat/failure";
import type { ModelSettings } from "../../../chat/messages";
import type { Traffic } from "../../../chat/traffic";
import { fetchTransport } from "../../../engine/fetch-transport";
import { systemClock } from "../../../engine/system-clock";
import type { ProfileView, ProxyView } from "../../../server/proxy";
import { queryClient } from "../../engine";
import { apiFetch, hasLaunchToken, isServed, tokenHeader } from "../../launch";

/** Whether this page can reach a model, and if not, why. */
export type Access = ({ readonly kind: "ready" } & ProxyView) | { readonly kind: "static-host" | "no-token" | "down" };

const ACCESS_KEY = ["proxy"];

/** Asks our own server only. No endpoint hears anything until a test or an episode is started. */
export function useAccess(enabled: boolean): UseQueryResult<Access> {
  return useQuery({ queryKey: ACCESS_KEY, queryFn: readAccess, enabled, staleTime: 0 });
}

async function readAccess(): Promise<Access> {
  if (!isServed()) return { kind: "static-host" };
  if (!(await hasLaunchToken())) return { kind: "no-token" };
  const response = await apiFetch("profiles").catch(() => undefined);
  if (response?.ok) return { kind: "ready", ...((await response.json()) as ProxyView) };
  return { kind: response?.status === 401 ? "no-token" : "down" };
}

export async function addEndpoint(baseUrl: string): Promise<ProfileView> {
  return (await change("profiles", { method: "POST", body: JSON.stringify({ baseUrl }) })).json();
}

export async function removeEndpoint({ name }: ProfileView): Promise<void> {
  await change(`profiles/${name}`, { method: "DELETE" });
}

/** Rejects with a message that can be shown. */
async function change(path: string, init: RequestInit): Promise<Response> {
  const response = await apiFetch(path, init).finally(() => queryClient.invalidateQueries({ queryKey: ACCESS_KEY }));
  if (!response.ok) throw new Error(statusFailure(response.status, await response.text()).message);
  return response;
}

const traffics = new Map<string, Traffic>();
const connections = new Map<string, Connection>();

/** One for each endpoint and model, so that what a test or an episode learns of them serves the next. */
export function connectionTo(profile: ProfileView, { model, tokenLimitField }: ModelSettings): Connection {
  const key = JSON.stringify([profile, model, tokenLimitField]);
  const server = profile.baseUrl ?? profile.name;
  const connection = connections.get(key) ?? throughProxy(profile, traffics.get(server));
  traffics.set(server, connection.traffic);
  connections.set(key, connection);
  return connection;
}

function throughProxy({ name }: ProfileView, traffic?: Traffic): Connection {
  return newConnection(
    {
      // The proxy answers for an endpoint that is down, so no answer at all means that the proxy is.
      transport: (path, request) =>
        fetchTransport(`/api/profiles/${name}`, tokenHeader())(path, request).catch(() => {
          throw new Error("squarely serve is not answering: start it again, and open the link that it prints");
        }),
      clock: systemClock,
    },
    traffic,
  );
}
