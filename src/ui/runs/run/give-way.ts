import { pause } from "../../storage/changes";

/** The page, its painting and an audit each want a core. */
const CORES_FOR_ALL = 3;
/** Someone who clicked or typed this recently is likely to again. */
const BUSY_MS = 1000;
/** So that the audit still advances under constant use. */
const LONGEST_WAIT_MS = 2000;

let lastInput = -Infinity;

for (const type of ["pointerdown", "keydown"]) {
  addEventListener(
    type,
    ({ timeStamp }) => {
      lastInput = timeStamp;
    },
    { capture: true },
  );
}

/** On a machine with no core to spare, holds background work back while the reader is clicking or typing. */
export async function giveWay(): Promise<void> {
  if (navigator.hardwareConcurrency >= CORES_FOR_ALL) return;
  const latest = performance.now() + LONGEST_WAIT_MS;
  const left = (): number => Math.min(lastInput + BUSY_MS, latest) - performance.now();
  while (left() > 0) await pause(left());
}
