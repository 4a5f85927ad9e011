import type { Protocol } from "../episode/protocol";
import type { Problem } from "../tasks/problem";
import { promptFor } from "../tasks/registry";

/** Apart from prompts.ts because the tasks bring their algebra with them, which the UI thread must not load. */
export function promptUnder(target: Problem, protocol: Protocol): string {
  return promptFor(target, protocol.tools === "none" ? undefined : protocol);
}
