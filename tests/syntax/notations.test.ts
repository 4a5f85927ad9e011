import { expect, test } from "vitest";
import * as Q from "../../src/algebra/rational";
import { readClaim } from "../../src/proving/claim";
import { orNone, valueAt } from "../support/exact";
import { tally, trials } from "../support/trials";
import { exactValue, NOTATIONS, printed, randomExpression, VARIABLES } from "./notations";

// Sixth powers have both roots.
const VALUES = [Q.of(64), Q.of(729), Q.of(1, 64), Q.of(4096), Q.of(-8), Q.of(-27), Q.of(9), Q.of(5)];

test("an expression in any notation and layout is read at its exact value, or not at all", { timeout: 0 }, () => {
  const counts = { read: 0, compared: 0, refused: 0 };
  const misread = [];
  for (const random of trials("notations", 6000)) {
    const tree = randomExpression(random, random.integer(1, 4));
    const text = printed(tree, random.pick(Object.values(NOTATIONS)), random);
    const reading = readClaim({ polynomial: text });
    counts[reading.ok ? "read" : "refused"]++;
    if (!reading.ok) continue;
    const point = Object.fromEntries(VARIABLES.map((name) => [name, random.pick(VALUES)]));
    if (reading.value.statement.variables.some((name) => !(name in point))) misread.push(text);
    else {
      const [meant, read] = [orNone(() => exactValue(tree, point)), orNone(() => valueAt(reading.value.f, point))];
      if (meant === undefined || read === undefined) continue;
      counts.compared++;
      if (!Q.equals(meant, read)) misread.push(text);
    }
  }
  tally("notations", { ...counts, misread: misread.length });
  expect(misread.sort((a, b) => a.length - b.length).slice(0, 30)).toEqual([]);
  expect(counts.read).toBeGreaterThan(8 * counts.refused);
});
