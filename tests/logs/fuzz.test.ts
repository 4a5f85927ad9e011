import { gunzipSync, gzipSync } from "node:zlib";
import fc from "fast-check";
import { expect, test } from "vitest";
import { analyzeEpisode } from "../../src/engine/jobs/runs";
import { headerLine } from "../../src/logs/run-file";
import { fixture, jsonl, load } from "../runs/support";

const firstLine = (name) => JSON.parse(fixture(`${name}.jsonl`).toString().split("\n")[0]);
const INSPECT = JSON.parse(gunzipSync(fixture("inspect.json.gz")));
const TRL = firstLine("trl");
const RECORDS = [
  ...["trl", "chatml", "anthropic", "responses"].map(firstLine),
  { ...INSPECT.samples[1], events: [], attachments: {} },
  { messages: [...TRL.prompt, ...TRL.completion], metadata: { polynomial: "x**2 + 1", squares: 2 }, reward: 1 },
  { conversations: [...TRL.prompt, ...TRL.completion].map(({ role, content }) => ({ from: role, value: content })) },
  (await load(jsonl(TRL))).episodes[0],
];

const MARKS = [
  ..."\"'\\{}[](),:\n\0*^/-",
  "**",
  "<<<",
  ">>>",
  "<think>",
  "</think>",
  "<tool_call>",
  "<tool_response>",
  "<|im_start|>",
  "NaN",
  "__proto__",
  "constructor",
  "9".repeat(30),
  "\ud800",
];
const edits = (replacement) => fc.array(fc.tuple(fc.nat(), fc.nat(8), replacement), { minLength: 1, maxLength: 4 });

/** Whatever is read can be shown, and survives a trip through the run file. */
async function expectSound(content) {
  const { episodes, summaries, lines, receipt } = await load(content);
  expect([episodes.length, summaries.length]).toEqual([receipt.episodes, receipt.episodes]);
  expect(receipt.loaded > 0 || receipt.refusal !== undefined).toBe(true);
  for (const episode of episodes) expect(analyzeEpisode(episode, "grade").steps).toHaveLength(episode.events.length);
  expect((await load([headerLine({ name: "" }), ...lines].join("\n"), { depth: "grade" })).lines).toEqual(lines);
}

function placesIn(value) {
  if (typeof value !== "object" || value === null) return [];
  return Object.keys(value).flatMap((key) => [[value, key], ...placesIn(value[key])]);
}

test("any value in any place of a record", () =>
  fc.assert(
    fc.asyncProperty(
      fc.constantFrom(...RECORDS),
      edits(fc.oneof(fc.constantFrom(undefined, ...MARKS), fc.jsonValue({ maxDepth: 2 }))),
      (original, changes) => {
        const record = structuredClone(original);
        const places = placesIn(record);
        for (const [where, length, value] of changes) {
          const [holder, key] = places[where % places.length];
          const text = holder[key];
          const at =
            typeof text === "string" && typeof value === "string" && length > 0 ? where % (text.length + 1) : -1;
          holder[key] = at < 0 ? value : text.slice(0, at) + value + text.slice(at + length);
        }
        return expectSound(jsonl(record));
      },
    ),
  ));

const FILES = [
  jsonl(...RECORDS.slice(0, 2)),
  JSON.stringify(RECORDS.slice(2, 4), null, 1),
  JSON.stringify({ ...INSPECT, samples: [RECORDS[4]] }),
  RECORDS[1].text,
];

test("any bytes in any place of a file", () =>
  fc.assert(
    fc.asyncProperty(
      fc.constantFrom(...FILES.map((text) => Buffer.from(text)), gzipSync(FILES[0]), fixture("inspect.eval")),
      edits(
        fc.oneof(
          fc.constantFrom(...MARKS).map((mark) => Buffer.from(mark)),
          fc.uint8Array({ maxLength: 8 }),
        ),
      ),
      (original, changes) => {
        let bytes = original;
        for (const [where, length, inserted] of changes) {
          const at = where % bytes.length;
          // An archive's offsets only stay in reach when its length does not change.
          bytes = Buffer.concat([
            bytes.subarray(0, at),
            inserted,
            bytes.subarray(at + (length % 2 ? inserted.length : length)),
          ]);
        }
        return expectSound(bytes);
      },
    ),
  ));
