import { onTestFinished } from "vitest";
import { newConnection } from "../../src/chat/connection";
import { fetchTransport } from "../../src/engine/fetch-transport";
import { startEndpoint } from "./scripted-endpoint";
import { testClock } from "./test-clock";

/** A scripted endpoint that ends with the test, and a connection to it. */
export async function connect(script, { network = fetchTransport, ...fields } = {}) {
  const endpoint = await startEndpoint(script);
  onTestFinished(endpoint.close);
  const clock = testClock({ skipsWaits: Infinity });
  return { ...endpoint, connection: newConnection({ transport: network(endpoint.baseUrl), clock, ...fields }) };
}
