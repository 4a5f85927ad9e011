import { readdirSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { utimes } from "node:fs/promises";
import { hostname, uptime } from "node:os";
import { basename, dirname, join } from "node:path";
import { setTimeout as wait } from "node:timers/promises";

/** A process on another machine is known to be alive only by touching its claim this often. */
const HEARTBEAT_MS = 10_000;
const STALE_MS = 6 * HEARTBEAT_MS;

/** Another process is the writer. */
export class ClaimedError extends Error {}

/**
 * Makes this process the only writer of a file, and returns the way to let go. Each process leaves its own claim beside
 * the file and then looks for others, so taking over from a killed one has no race: two may both step back, but never
 * both go on.
 */
export async function claim(path: string, mostTries: number, advice = ""): Promise<() => void> {
  const prefix = `.${basename(path)}.lock-`;
  const host = encodeURIComponent(hostname());
  const own = join(dirname(path), `${prefix}${process.pid}@${host}`);
  const release = (): void => rmSync(own, { force: true });

  for (let tries = 1; ; tries++) {
    writeFileSync(own, "");
    const others = readdirSync(dirname(path)).flatMap((name) => {
      const [, pid, machine] = (name.startsWith(prefix) && /^(\d+)@(.*)$/.exec(name.slice(prefix.length))) || [];
      const file = join(dirname(path), name);
      return pid === undefined || file === own ? [] : [{ file, pid: Number(pid), machine }];
    });
    const rival = others.find(({ file, pid, machine }) =>
      machine === host ? isRunning(pid) && isNewerThan(file, 1000 * uptime()) : isNewerThan(file, STALE_MS),
    );
    if (rival === undefined) {
      for (const { file } of others) rmSync(file, { force: true });
      break;
    }
    release();
    if (tries === mostTries) {
      throw new ClaimedError(
        `process ${rival.pid} on ${rival.machine} is writing ${path}. ${advice}If that one is gone, delete ${rival.file}.`,
      );
    }
    await wait(Math.random() * 100);
  }

  const heartbeat = setInterval(() => utimes(own, new Date(), new Date()).catch(() => undefined), HEARTBEAT_MS).unref();
  return () => {
    clearInterval(heartbeat);
    release();
  };
}

/** The id in a claim from before the machine started may be another process's by now. */
function isNewerThan(file: string, milliseconds: number): boolean {
  return Date.now() - (statSync(file, { throwIfNoEntry: false })?.mtimeMs ?? 0) < milliseconds;
}

function isRunning(pid: number): boolean {
  try {
    process.kill(pid, 0);
    // In a container with no init, a killed process stays for ever as a zombie that still takes signals.
    return process.platform !== "linux" || !/\) Z /.test(readFileSync(`/proc/${pid}/stat`, "utf8"));
  } catch (error) {
    return (error as NodeJS.ErrnoException).code === "EPERM";
  }
}
