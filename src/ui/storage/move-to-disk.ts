import { examineLines } from "../../engine/examine-lines";
import type { Examined, StoredRun } from "../../runs/store/run-store";
import { GRADING_EDITION } from "../../runs/summary";
import { SummaryTable } from "../../runs/summary-table";
import { pools } from "../engine";
import { browserStore, summariesIn } from "./browser-store";
import { announce } from "./changes";
import { database } from "./database";
import { idOnDisk, rememberMove } from "./moved-runs";
import { serverStore } from "./server-store";

/**
 * Moves this browser's runs to the server's disk. A run leaves the browser only once all of it is there, and a move that
 * is cut short goes on the next time. What the disk has already, from another browser or port, is not stored twice.
 */
export function moveToDisk(): Promise<void> {
  return navigator.locks.request("squarely.move", async () => {
    for (const run of await browserStore.list()) await move(run);
  });
}

async function move(run: StoredRun): Promise<void> {
  const onDisk = await serverStore.list();
  const same = onDisk.filter(
    ({ id, source, aliases }) =>
      id === run.id || aliases?.includes(run.id) || (source !== undefined && source === run.source),
  );
  let target: string | undefined;
  for (const other of same) if (target === undefined && (await copyInto(run, other))) target = other.id;
  for (let nth = 1; target === undefined; nth++) {
    const { name, origin, created, header, source, targetField, answerPlace } = run;
    const id = nth === 1 ? idOnDisk(run) : `${idOnDisk(run).slice(0, 110)}.${nth}`;
    const fresh = {
      id,
      name,
      origin,
      created,
      header,
      source,
      targetField,
      answerPlace,
      aliases: [run.id],
      state: "importing",
    } as const;
    if ((await serverStore.create(fresh)) && (await copyInto(run, await diskRun(id)))) target = id;
  }
  const copy = await diskRun(target);
  await copyNotes(run, copy);
  const isAhead = !copy.isFollowed && copy.state !== "whole" && copy.episodes === run.episodes;
  const aliases = [...new Set([...(copy.aliases ?? []), run.id])];
  await serverStore.update(target, {
    aliases,
    ...(isAhead && { state: run.state, stoppedBy: run.stoppedBy, receipt: run.receipt }),
  });
  if (idOnDisk(run) !== run.id) rememberMove(run.id, target);
  // A tab that is still adding to the run leaves the rest for the next time.
  if ((await browserStore.list()).find(({ id }) => id === run.id)?.grown === run.grown)
    await browserStore.delete(run.id);
  await Promise.all([...new Set([run.id, target])].map((id) => announce({ run: id })));
}

async function diskRun(id: string): Promise<StoredRun> {
  const run = (await serverStore.list()).find((each) => each.id === id);
  if (run === undefined) throw new Error("Its copy on the disk was deleted.");
  return run;
}

async function tableOnDisk({ id, layout }: StoredRun): Promise<SummaryTable> {
  const table = new SummaryTable();
  for await (const block of serverStore.blocksAfter(id, 0, layout)) table.take(block);
  return table;
}

/** Adds the episodes that the copy lacks. False, with nothing written, if it turns out to be another run. */
async function copyInto(run: StoredRun, copy: StoredRun): Promise<boolean> {
  if (copy.targetField !== run.targetField || copy.answerPlace !== run.answerPlace) return false;
  if (copy.isFollowed && copy.episodes < run.episodes) return false;
  const there = (await tableOnDisk(copy)).snapshot().summaries;
  for (let start = 0; start < run.episodes; ) {
    const chunk = await examinedAt(run, start);
    const known = there.slice(start, start + chunk.lines.length);
    if (known.some(({ digest }, i) => digest !== chunk.summaries[i].digest)) return false;
    const rest = { ...chunk, lines: chunk.lines.slice(known.length), summaries: chunk.summaries.slice(known.length) };
    if (rest.lines.length > 0 && (await serverStore.append(copy.id, rest, { at: start + known.length })) === null)
      throw new Error("Another browser is writing the same run.");
    start += chunk.lines.length;
  }
  return true;
}

async function examinedAt({ id }: StoredRun, start: number): Promise<Examined> {
  const [chunk, stored] = await Promise.all([
    browserStore.chunkAt(id, start),
    (await database()).get("summaries", [id, start]),
  ]);
  if (chunk === null || stored === undefined) throw new Error("The run has been deleted.");
  const { depth, targetField, answerPlace } = stored;
  const kept = { lines: chunk.lines, targetField, answerPlace };
  if (stored.edition === GRADING_EDITION) return { ...kept, depth, summaries: summariesIn(stored) };
  return { ...kept, depth: "grade", ...(await examineLines(chunk.lines, { pool: pools.background, depth: "grade" })) };
}

async function copyNotes(run: StoredRun, copy: StoredRun): Promise<void> {
  const notes = await browserStore.notes(run.id);
  if (notes.length === 0) return;
  const table = await tableOnDisk(copy);
  const there = table.annotate(await serverStore.notes(copy.id));
  table.snapshot();
  for (const { position, note, tags } of notes) {
    const anchor = copy.origin === "live" ? { position } : table.anchorAt(position);
    const edit = { note: joined(there.get(position)?.note ?? "", note), tags: tags.map((tag) => [tag, true] as const) };
    await serverStore.annotate(copy.id, { anchor, imported: {}, ...edit });
  }
}

/** Two browsers may each have a note on one episode. */
function joined(first: string, second: string): string {
  return first.includes(second) ? first : second.includes(first) ? second : `${first}\n${second}`;
}
