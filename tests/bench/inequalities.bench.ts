// INEQUALITIES names a file of JSON lines {polynomial, given} to use in place of the sample. PYTHON names the interpreter.
import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { comparisonText } from "../../src/syntax/print/tree-text";
import { PUBLISHED } from "../solver/published";
import { bundled } from "./bundled";
import { figure, quantile, skipped } from "./figures";

const [{ readClaim }, { solveClaim }, { AS_PEOPLE, AS_PROGRAMS }] = await bundled(
  "proving/claim",
  "solver/claims",
  "syntax/print/style",
);

const SECONDS = 5;

function processorMs() {
  const { user, system } = process.cpuUsage();
  return (user + system) / 1000;
}

/** The processor time to the first verified proof. The limit is by the wall clock, as Triple-SOS has it. */
function timed(claim) {
  const start = processorMs();
  let ms: number | undefined;
  const onProof = () => {
    ms ??= processorMs() - start;
  };
  const now = () => performance.now();
  const { text } = solveClaim(claim, { now, seconds: SECONDS, styles: [AS_PEOPLE, AS_PROGRAMS], onProof });
  return { ms, solved: text !== undefined, length: text?.replaceAll(" ", "").length };
}

function forSympy({ statement: { goals, assumptions } }) {
  const text = (comparison) =>
    comparisonText(comparison)
      .replace(" = ", " == ")
      .replace(/\b(abs|max|min)\(/g, (call) => call[0].toUpperCase() + call.slice(1));
  return JSON.stringify({ polynomial: text(goals[0]), given: assumptions.map(text).join(";") });
}

const rowsOf = (text) =>
  text
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));

export default function () {
  const { INEQUALITIES, PYTHON = "python3" } = process.env;
  const sample = PUBLISHED.map(([, polynomial, given]) => ({ polynomial, given }));
  const claims = (INEQUALITIES ? rowsOf(readFileSync(INEQUALITIES, "utf8")) : sample).map(
    (row) => readClaim(row).value,
  );
  for (const row of sample) timed(readClaim(row).value);
  const ours = claims.map(timed);
  const proved = ours.filter(({ solved }) => solved);
  const lengths = proved.map(({ length }) => length);
  figure("Squarely proves", (100 * proved.length) / claims.length, "%", {
    atLeast: 90,
    detail: `${proved.length} of ${claims.length}`,
  });
  figure("characters, median", quantile(lengths, 0.5), "", { atMost: 200 });
  figure("characters, 90th percentile", quantile(lengths, 0.9), "", { atMost: 1300 });

  const peer = spawnSync(PYTHON, [join(import.meta.dirname, "inequalities_triples.py"), String(SECONDS)], {
    input: claims.map(forSympy).join("\n"),
    encoding: "utf8",
  });
  if (peer.status !== 0) return skipped("Triple-SOS", "needs pip install triples");
  const theirs = rowsOf(peer.stdout);
  const count = theirs.filter(({ solved }) => solved).length;
  figure("Triple-SOS proves", (100 * count) / claims.length, "%", { detail: `${count} of ${claims.length}` });
  const [own, other] = [ours, theirs].map((results) =>
    quantile(
      results.filter((_, i) => ours[i].solved && theirs[i].solved).map(({ ms }) => ms),
      0.5,
    ),
  );
  const detail = `${own.toFixed(0)} ms against ${other.toFixed(0)} ms`;
  figure("speed over Triple-SOS, median of what both prove", other / own, "×", { atLeast: 5, detail });
}
