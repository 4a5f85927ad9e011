import { existsSync, realpathSync, statSync } from "node:fs";
import { availableParallelism } from "node:os";
import { basename, resolve } from "node:path";
import envPaths from "env-paths";
import { closest, distance } from "fastest-levenshtein";
import open from "open";
import { nodePool } from "../../engine/node-pool";
import { LOOPBACK } from "../../server/guards";
import { type Launch, type Launched, launch } from "../../server/launch";
import { OWNER_LIMITS, VIEWER_LIMITS } from "../../server/limits";
import { loadProfiles, type Profile, ProfileError, type ProfileOptions } from "../../server/profiles";
import type { ServedRuns } from "../../server/run-routes";
import { DiskStore } from "../../server/store/disk-store";
import { Follower } from "../../server/store/follower";
import { APP_FOLDER } from "../app-folder";
import { UsageError } from "../exit";
import { findLog } from "../find-log";
import { printable, printLine } from "../output";

export interface ServeOptions extends ProfileOptions {
  readonly port?: number;
  readonly open: boolean;
  readonly data?: string;
  readonly maxTokens: number;
  readonly lan?: string;
  readonly lanBudget?: number;
}

/** Each worker takes memory, and more than these would only wait for the disk. */
const [STORE_WORKERS, MOST_READERS] = [2, 4];

export async function serve(
  paths: readonly string[],
  options: ServeOptions,
  { defaultPort, commands }: { defaultPort: number; commands: readonly string[] },
): Promise<void> {
  if (options.lanBudget !== undefined && (options.lan === undefined || options.model === undefined)) {
    throw new UsageError("--lan-budget needs --lan, and --model to say which model viewers may play.");
  }
  const missing = paths.find((path) => !existsSync(path));
  if (missing !== undefined) throw new UsageError(describeMissing(printable(missing.trim()), commands));
  const profiles = await loadProfiles(options, process.env).catch((error: unknown) => {
    throw error instanceof ProfileError ? new UsageError(error.message) : error;
  });

  const runs = servedRuns(paths, options.data);
  const limits = { ...OWNER_LIMITS, outputTokens: options.maxTokens };
  const own = { folder: APP_FOLDER, address: LOOPBACK, audience: { role: "owner" }, limits, profiles, runs } as const;
  const owner = await launch({ ...own, port: options.port ?? defaultPort }).catch((error: NodeJS.ErrnoException) => {
    if (error.code !== "EADDRINUSE") throw error;
    if (options.port !== undefined) throw new UsageError(`Port ${options.port} is taken. Choose another with --port.`);
    console.error(`Port ${defaultPort} is taken, so this is another.`);
    return launch({ ...own, port: 0 });
  });
  const viewers = await share({ ...own, port: owner.port }, options);

  await printLine(owner.url);
  if (viewers !== undefined) {
    const allowed = options.lanBudget === undefined ? "no model" : `${options.lanBudget} replies of ${options.model}`;
    console.error(`For viewers, with ${allowed}: ${viewers.url}\nAnyone who can watch the network can read that link.`);
  }
  for (const profile of profiles) console.error(describe(profile));
  console.error(printable(`Runs, notes and tags are kept in ${runs.store.root}.`));
  for (const follower of runs.followers) void follower.follow();
  console.error("Squarely is running. Press Ctrl+C to stop it.");
  if (options.open) await openBrowser(owner.oneUseUrl());
}

function servedRuns(paths: readonly string[], data = envPaths("squarely", { suffix: "" }).data): ServedRuns {
  if (statSync(data, { throwIfNoEntry: false })?.isDirectory() === false)
    throw new UsageError(printable(`${data} is no folder.`));
  // Two pools, so that a search or a save never waits behind an import.
  const [storing, reading] = [nodePool(STORE_WORKERS), nodePool(Math.min(MOST_READERS, availableParallelism()))];
  const store = new DiskStore(resolve(data), storing, reading);
  // The first episodes need a worker of each, and should not wait for one to start after the other.
  if (paths.length > 0) storing.warm();
  const logs = new Map(paths.map((path) => [realpathSync(path), basename(resolve(path))]));
  const followers = [...logs].map(
    ([path, name]) => new Follower({ name, path, files: async () => (await findLog(path)).files }, store, reading),
  );
  return { store, followers };
}

/** A machine with no desktop has nothing to open it with, which is no reason to stop serving. */
async function openBrowser(url: string): Promise<void> {
  const complain = (): void => console.error("No browser opened. Open the link by hand.");
  await open(url).then((opener) => opener.on("error", complain), complain);
}

/** Being the default command, this one also gets every mistyped command, with that command's options. */
function describeMissing(word: string, commands: readonly string[]): string {
  if (word.startsWith("-")) return `There is no option ${word.split("=")[0]}. See squarely serve --help.`;
  const meant = closest(word.toLowerCase(), [...commands]);
  const advice = distance(word.toLowerCase(), meant) <= 2 ? `Did you mean squarely ${meant}?` : "See squarely --help.";
  return `There is no command, file or folder "${word}". ${advice}`;
}

async function share(own: Launch, { lan, lanBudget }: ServeOptions): Promise<Launched | undefined> {
  if (lan === undefined) return undefined;
  return launch({
    ...own,
    address: lan,
    audience: { role: "viewer", replies: lanBudget ?? 0 },
    limits: { ...VIEWER_LIMITS, outputTokens: Math.min(VIEWER_LIMITS.outputTokens, own.limits.outputTokens) },
    // --model makes the first profile.
    profiles: lanBudget === undefined ? [] : own.profiles.slice(0, 1),
  });
}

function describe({ name, baseUrl, key }: Profile): string {
  return `Endpoint ${name}: ${new URL(baseUrl).origin}, ${key === undefined ? "with no key" : "with its key"}.`;
}
