import { expect, test } from "vitest";
import { Crowding, Pace } from "../../src/chat/crowding";
import { Traffic } from "../../src/chat/traffic";
import { connect } from "./connect";
import { delta, finish } from "./scripted-endpoint";
import { testClock } from "./test-clock";

/** Eight lanes ask a simulated server for five minutes. Returns the mean number in flight over the last four. */
async function meanInFlight(secondsToFirstToken) {
  const clock = testClock();
  const traffic = new Traffic(clock, 8);
  let [inFlight, sum] = [0, 0];
  const lane = async () => {
    for (;;) {
      const place = await traffic.enter();
      inFlight++;
      await new Promise((resolve) => clock.after(1000 * secondsToFirstToken(clock.now() / 1000), resolve));
      place.hear();
      inFlight--;
      place.leave();
    }
  };
  for (let i = 0; i < 8; i++) lane();
  for (let second = 0; second < 300; second++) {
    await new Promise(setImmediate);
    if (second >= 60) sum += inFlight;
    clock.advance(1000);
  }
  return sum / 240;
}

test("a server that answers one at a time is sent few", async () => {
  let free = 0;
  const queued = (now) => {
    free = Math.max(free, now) + 1;
    return free - now;
  };
  expect(await meanInFlight(queued)).toBeLessThan(3);
});

test("a server that is only slow to start is sent all", async () => {
  expect(await meanInFlight(() => 3)).toBeGreaterThan(7.5);
});

test("requests that are turned away together halve the limit once, and an abort ends a wait", async () => {
  const traffic = new Traffic(testClock(), 4);
  for (const place of await Promise.all([1, 2, 3, 4].map(() => traffic.enter()))) {
    place.turnedAway();
    place.leave();
  }
  const stop = new AbortController();
  let entered = 0;
  for (let i = 0; i < 4; i++) traffic.enter(stop.signal).then(() => entered++);
  await new Promise(setImmediate);
  expect(entered).toBe(2);
  stop.abort();
  await new Promise(setImmediate);
  expect(entered).toBe(4);
});

test.each([
  [100, false],
  [400, true],
])("at 100 ms a token alone and %i ms in company, an episode was slowed: %s", async (milliseconds, wasSlowed) => {
  const clock = testClock();
  const { connection } = await connect([], { clock });
  async function* chunks() {
    for (const frame of [...Array(5).fill(delta({ content: "a" })), finish()]) {
      clock.advance(100);
      yield `data: ${JSON.stringify(frame)}\n\n`;
    }
  }
  const crowding = new Crowding({ ...connection, transport: async () => ({ status: 200, chunks: chunks() }) }, 8);
  const pace = new Pace();
  pace.add({ pieces: 1, milliseconds, streaming: 8 });
  const request = { model: "m", maxTokens: 50, messages: [] };
  const patience = { firstToken: 9000, nextToken: 9000 };
  expect(await crowding.wasSlowed(pace, request, patience, new AbortController().signal)).toBe(wasSlowed);
});
