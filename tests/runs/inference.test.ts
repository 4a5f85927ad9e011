import { uniformFloat64 } from "pure-rand/distribution/uniformFloat64";
import { xoroshiro128plus } from "pure-rand/generator/xoroshiro128plus";
import { expect, test } from "vitest";
import { everyPosition } from "../../src/runs/columns";
import { compareBy, compareRuns } from "../../src/runs/statistics/compare";
import { clusteredRate, holm, mean, pairedTest, wilson } from "../../src/runs/statistics/inference";
import { overviewOf } from "../../src/runs/statistics/overview";
import { passRates, talliesOf } from "../../src/runs/statistics/problems";
import { trainingCurve } from "../../src/runs/statistics/training";

const BASE = { task: "sos", kind: null, calls: 0, tools: [], flags: [], fields: {} };

/** A run with `rights[i]` of `each` rollouts of problem i verified. */
function runOf(rights, each, more = () => ({})) {
  return rights.flatMap((right, problem) =>
    Array.from({ length: each }, (_, n) => ({
      ...BASE,
      key: `p${problem}`,
      outcome: n < right ? "verified" : "identity",
      ...more(problem, n),
    })),
  );
}

/** Each is a population: the chances of success of its problems, all equally likely. */
const POPULATIONS = {
  "alike problems": [0.5],
  "spread out": [0.05, 0.2, 0.4, 0.6, 0.8, 0.95],
  "all or nothing": [0, 0, 0.02, 0.98, 1],
  "mostly hopeless": [0, 0, 0, 0, 0.02, 0.02, 0.05, 0.1, 0.1, 0.9],
  "mostly easy": [0.3, 0.8, 0.9, 0.95, 1, 1],
};

const TRIALS = 2000;

test.each(Object.entries(POPULATIONS))(
  "in simulation, intervals cover the truth 93 times in 100 or more: %s",
  (_, chances) => {
    const generator = xoroshiro128plus(2608);
    const random = () => uniformFloat64(generator);
    const successes = (chance, rollouts) => {
      let count = 0;
      for (let n = 0; n < rollouts; n++) count += random() < chance;
      return count;
    };
    // The second run closes a fifth of the gap on every problem.
    const better = (chance) => chance + (1 - chance) / 5;
    const truth = {
      rate: mean(chances),
      pass: mean(chances.map((p) => 1 - (1 - p) ** 2)),
      all: mean(chances.map((p) => p ** 2)),
      gain: mean(chances.map(better)) - mean(chances),
    };
    for (const [size, rolloutsOf] of [
      [20, () => 8],
      [60, () => 4],
      [40, (i) => 2 + (i % 5) ** 2],
      [200, () => 1],
    ]) {
      const covered = { rate: 0, pass: 0, all: 0, gain: 0, null: 0 };
      const rollouts = Array.from({ length: size }, (_, i) => rolloutsOf(i));
      const ones = rollouts.map(() => 1);
      for (let trial = 0; trial < TRIALS; trial++) {
        const drawn = rollouts.map(() => chances[Math.floor(random() * chances.length)]);
        const [a, again, b] = [drawn, drawn, drawn.map(better)].map((run) =>
          run.map((chance, i) => successes(chance, rollouts[i])),
        );
        const changesTo = (run) => run.map((count, i) => (count - a[i]) / rollouts[i]);
        const pairs = (count, i) => (count * (count - 1)) / (rollouts[i] * (rollouts[i] - 1));
        const intervals = {
          rate: clusteredRate(a, rollouts),
          gain: pairedTest(changesTo(b)),
          ...(rollouts[0] > 1 && {
            pass: clusteredRate(
              a.map((count, i) => 1 - pairs(rollouts[i] - count, i)),
              ones,
            ),
            all: clusteredRate(a.map(pairs), ones),
          }),
        };
        for (const name in truth)
          covered[name] +=
            !intervals[name] || (intervals[name].low <= truth[name] && truth[name] <= intervals[name].high);
        covered.null += pairedTest(changesTo(again)).p > 0.05;
      }
      for (const [name, count] of Object.entries(covered))
        expect(count / TRIALS, `${name} of ${size}`).toBeGreaterThanOrEqual(0.93);
    }
  },
);

test("with one rollout each, or with equal ones, the interval is Wilson's and the test McNemar's", () => {
  const rights = Array.from({ length: 40 }, (_, i) => Number(i < 13));
  for (const each of [1, 8]) {
    const run = (list) =>
      runOf(
        list.map((right) => right * each),
        each,
      );
    const { low, high } = overviewOf(run(rights)).shares.verified;
    expect([low, high]).toEqual([
      expect.closeTo(wilson(13 / 40, 40).low, 12),
      expect.closeTo(wilson(13 / 40, 40).high, 12),
    ]);
    expect(compareRuns(run(rights), run(rights.map((_, i) => Number(i < 19))))).toMatchObject({
      test: "McNemar",
      p: expect.closeTo(2 / 64, 12),
    });
  }
});

test("a comparison is of per-problem means, whatever the order of lines", () => {
  const more = (problem) => ({ degree: 2 + 2 * (problem % 2) });
  const [a, b] = [runOf([0, 1, 2, 3, 1, 0, 2, 4, 1, 3], 4, more), runOf([1, 3, 2, 4, 0, 2, 3, 4, 3, 2], 4, more)];
  const figures = (x, y) => {
    const { pairs: _, meanOverRollouts: __, ...counts } = compareRuns(x, y);
    return [counts, compareBy(x, y, compareRuns(x, y), "degree")];
  };
  // The p-value is SciPy's, from ttest_rel.
  expect(figures(a, b)[0]).toMatchObject({
    difference: 0.175,
    fixed: 6,
    regressed: 2,
    p: expect.closeTo(0.0885904, 6),
  });
  expect(
    figures(
      a.toReversed(),
      b.toSorted((x, y) => x.outcome.localeCompare(y.outcome)),
    ),
  ).toEqual(figures(a, b));
  expect(holm([0.04, 0.01, 0.03, 0.9])).toEqual([0.09, 0.04, 0.09, 0.9]);
  expect(pairedTest([0.5, 0.5]).p).toBe(0.5);
});

test("pass@k and pass^k go up to the rollouts that every problem has", () => {
  const run = [
    ...runOf([2, 0], 4),
    ...runOf([3], 3, () => ({ key: "other" })),
    { ...BASE, key: "p0", outcome: "ungraded" },
  ];
  const { passAtK, passAllK } = passRates(talliesOf(run, everyPosition(run)));
  expect(passAtK.map(({ rate }) => rate)).toEqual(
    [1 / 2, (5 / 6 + 1) / 3, 2 / 3].map((rate) => expect.closeTo(rate, 12)),
  );
  expect(passAllK.map(({ rate }) => rate)).toEqual(
    [1 / 2, (1 / 6 + 1) / 3, 1 / 3].map((rate) => expect.closeTo(rate, 12)),
  );
});

test("amounts go by outcome, and curves by training step", () => {
  const run = runOf([1, 3], 4, (problem, n) => ({
    trainingStep: [100, 20][problem],
    calls: n,
    outputTokens: 10 * n,
    cost: n === 0 ? 0.5 : undefined,
  }));
  expect(overviewOf(run).spending).toMatchObject([
    { outcome: "verified", outputTokens: { mean: 7.5, median: 5 }, cost: { episodes: 2, total: 1 } },
    { outcome: "identity", outputTokens: { total: 90 }, cost: undefined },
    { outcome: "all", episodes: 8 },
  ]);
  expect(trainingCurve(run)).toMatchObject([
    { step: 20, shares: { verified: { rate: 0.75 } }, meanCalls: 1.5 },
    { step: 100 },
  ]);
});

test("when most answers are not found, that is said in place of a rate", () => {
  const run = (unfound) => runOf([0], 5, (_, n) => n < unfound && { outcome: "premature", kind: "answer-not-found" });
  expect([2, 3].map((unfound) => overviewOf(run(unfound)).warning)).toEqual([
    undefined,
    expect.stringMatching(/3 of 5/),
  ]);
});
