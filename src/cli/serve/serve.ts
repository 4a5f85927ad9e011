import { existsSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { closest, distance } from "fastest-levenshtein";
import open from "open";
import { LOOPBACK } from "../../server/guards";
import { type Launch, type Launched, launch } from "../../server/launch";
import { OWNER_LIMITS, VIEWER_LIMITS } from "../../server/limits";
import { loadProfiles, type Profile, ProfileError, type ProfileOptions } from "../../server/profiles";
import { UsageError } from "../exit";
import { findLog } from "../find-log";
import { printable, printLine } from "../output";

export interface ServeOptions extends ProfileOptions {
  readonly port?: number;
  readonly open: boolean;
  readonly maxTokens: number;
  readonly lan?: string;
  readonly lanBudget?: number;
}

/** This module is bundled into dist/node, beside dist/app. */
const APP_FOLDER = fileURLToPath(new URL("../app", import.meta.url));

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
  const logs = await Promise.all(paths.map(findLog));
  const empty = logs.find(({ files }) => files.length === 0);
  if (empty !== undefined) throw new UsageError(`The folder "${printable(empty.name)}" holds no log files.`);
  const profiles = await loadProfiles(options, process.env).catch((error: unknown) => {
    throw error instanceof ProfileError ? new UsageError(error.message) : error;
  });

  const limits = { ...OWNER_LIMITS, outputTokens: options.maxTokens };
  const own = { folder: APP_FOLDER, address: LOOPBACK, audience: { role: "owner" }, limits, profiles, logs } as const;
  const owner = await launch({ ...own, port: options.port ?? defaultPort }).catch((error: NodeJS.ErrnoException) => {
    if (error.code !== "EADDRINUSE") throw error;
    if (options.port !== undefined) throw new UsageError(`Port ${options.port} is taken. Choose another with --port.`);
    console.error(`Port ${defaultPort} is taken, so this is another. A browser keeps each port's runs apart.`);
    return launch({ ...own, port: 0 });
  });
  const viewers = await share({ ...own, port: owner.port }, options);

  await printLine(owner.url);
  if (viewers !== undefined) {
    const allowed = options.lanBudget === undefined ? "no model" : `${options.lanBudget} replies of ${options.model}`;
    console.error(`For viewers, with ${allowed}: ${viewers.url}\nAnyone who can watch the network can read that link.`);
  }
  for (const profile of profiles) console.error(describe(profile));
  console.error("Squarely is running. Press Ctrl+C to stop it.");
  if (options.open) await openBrowser(owner.oneUseUrl());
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
