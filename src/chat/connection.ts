import type { Clock } from "./clock";
import type { Quirk } from "./dialect";
import type { ApiPath } from "./endpoint";
import type { Signal } from "./signal";
import { Traffic } from "./traffic";

export interface HttpResponse {
  readonly status: number;
  readonly retryAfter: string | null;
  /** Throws when the connection breaks. Leaving the loop early closes it. */
  readonly chunks: AsyncIterable<string>;
}

/** The network: a POST when there is a body, else a GET. It rejects when no response comes, and follows no redirect. */
export type Transport = (
  path: ApiPath,
  request: { readonly body?: string; readonly signal?: Signal },
) => Promise<HttpResponse>;

export interface ConnectionOptions {
  readonly transport: Transport;
  readonly clock: Clock;
  /** The key that the transport sends, known here only to keep it out of everything that comes back. */
  readonly key?: string;
  /** Unless this is set, a busy endpoint is asked a few more times, and a rate limit is waited out for minutes. */
  readonly retries?: number;
  /** The most requests at once. */
  readonly concurrency?: number;
}

/** The way to one model, with what has been learnt about it. Episodes share one, so that each thing is learnt once. */
export interface Connection extends ConnectionOptions {
  readonly dialect: Set<Quirk>;
  readonly traffic: Traffic;
  /** Whether the chat template opens reasoning in the prompt, and whether it drops tools. Unset until a reply shows it. */
  readonly template: { opensReasoning?: boolean; dropsTools?: Promise<boolean | undefined> };
}

export const DEFAULT_CONCURRENCY = 8;

/** Models that one server runs share its `traffic`. */
export function newConnection(
  options: ConnectionOptions,
  traffic = new Traffic(options.clock, options.concurrency ?? DEFAULT_CONCURRENCY),
): Connection {
  return { ...options, dialect: new Set(), traffic, template: {} };
}

const LONGEST_PLAIN_BODY = 2 ** 23;

export async function wholeBody({ chunks }: HttpResponse): Promise<string> {
  let body = "";
  for await (const chunk of chunks) {
    body += chunk;
    if (body.length > LONGEST_PLAIN_BODY) break;
  }
  return body;
}
