import type { Answer } from "../../solver/answer";

const NOT_SOS = "It is not a sum of squares itself; --json prints the witness.";

/** The result for people: `note` goes to stderr, and `data` to stdout, where `squarely verify` can take it from. */
export function describeAnswer(answer: Answer): { note: string; data?: string } {
  if (answer.status === "unknown") return { note: `Unknown. ${answer.message}` };
  if (answer.status === "negative")
    return { note: `False: f is ${answer.value} at this point.`, data: coordinates(answer.point) };
  const data = answer.certificate ?? answer.text;
  if (answer.constant !== undefined) {
    const { constant, attainedAt, shortfall = 0 } = answer;
    const note = attainedAt
      ? `No ${constant.isLargest ? "larger" : "smaller"} value holds at ${coordinates(attainedAt)}.`
      : `The best value is within about ${Math.max(shortfall, 1e-9).toPrecision(1)} of it.`;
    return { note: `Proved for ${constant.name} = ${constant.value}. ${note}`, data };
  }
  if (answer.bound === undefined) {
    if (answer.proof === undefined)
      return { note: answer.certificate ? "Proved: f is a sum of squares." : "Proved.", data };
    const where = answer.constraints || answer.equalities ? " under the assumptions" : "";
    return { note: `Proved: f ≥ 0${where}.${answer.witness ? ` ${NOT_SOS}` : ""}`, data };
  }
  const { bound, attainedAt, shortfall = 0 } = answer;
  const shift = bound === "0" ? "" : bound.startsWith("-") ? ` + ${bound.slice(1)}` : ` - ${bound}`;
  const isIdentity = answer.certificate !== undefined || answer.proof !== undefined;
  const distance =
    shortfall > 1e-6
      ? `, about ${shortfall.toPrecision(1)} under the ${isIdentity ? "SOS bound" : "least value seen"}`
      : "";
  return {
    note: `Proved a lower bound${attainedAt ? `, which f takes at ${coordinates(attainedAt)}` : distance}.`,
    data: `f ≥ ${bound}\n${/[=<>]/.test(data) ? data.replace(/^f = /gm, `f${shift} = `) : `f${shift} = ${data}`}`,
  };
}

function coordinates(point: Readonly<Record<string, string>>): string {
  const parts = Object.entries(point).map(([name, value]) => `${name} = ${value}`);
  return parts.length === 0 ? "every point" : parts.join(", ");
}
