/** A clock that moves only when told. With `skipsWaits`, it jumps to each timer that is due within that many ms. */
export function testClock({ skipsWaits = 0 } = {}) {
  let now = Date.UTC(2026, 0, 1);
  const timers = new Set();
  const clock = {
    now: () => now,
    after(milliseconds, callback) {
      const timer = { due: now + milliseconds, callback };
      timers.add(timer);
      if (milliseconds <= skipsWaits) queueMicrotask(() => timers.has(timer) && clock.advance(milliseconds));
      return () => timers.delete(timer);
    },
    advance(milliseconds) {
      now += milliseconds;
      for (const timer of [...timers]) if (timer.due <= now && timers.delete(timer)) timer.callback();
    },
    pending: () => timers.size,
  };
  return clock;
}
