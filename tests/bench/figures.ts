/** Prints one measurement, with whether it meets its target: `{ atLeast }` or `{ atMost }`. */
export function figure(name, value, unit, { atLeast, atMost, detail } = {}) {
  const shown = value >= 100 ? Math.round(value).toLocaleString("en-US") : Number(value.toPrecision(3));
  const target = atLeast !== undefined ? `≥ ${atLeast}` : atMost !== undefined ? `≤ ${atMost}` : undefined;
  const met = value >= (atLeast ?? -Infinity) && value <= (atMost ?? Infinity);
  const judgement = target === undefined ? "" : `${met ? "met" : "MISSED"} (${target})`;
  console.log(
    `  ${name.padEnd(52)} ${`${shown} ${unit}`.padEnd(16)} ${judgement.padEnd(18)} ${detail ?? ""}`.trimEnd(),
  );
}

export function skipped(name, reason) {
  console.log(`  ${name.padEnd(52)} skipped: ${reason}`);
}

export function quantile(values, share) {
  const sorted = values.toSorted((a, b) => a - b);
  return sorted[Math.min(sorted.length - 1, Math.floor(share * sorted.length))];
}
