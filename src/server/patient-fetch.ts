import { Agent, fetch as undiciFetch } from "undici";

const dispatcher = new Agent({ headersTimeout: 0, bodyTimeout: 0 });

/**
 * Node's own `fetch` gives up after 300 s of silence, which a queued prompt or an unstreamed reasoning reply can
 * outlast. This one waits until the caller's signal aborts.
 */
export const patientFetch = ((url: string, init: object) => undiciFetch(url, { ...init, dispatcher })) as unknown as (
  url: string,
  init: RequestInit,
) => Promise<Response>;
