import { refuse } from "../../refusal";

const MESSAGE =
  "This is printed in two dimensions, with exponents or fractions on lines of their own. Paste the one-line form, with ^ and /.";

/** Read line by line, a 3 above `-2 w` would be the 3 of 3 − 2w, and a fraction bar a minus. Requires folded text. */
export function requireUnstacked(text: string): void {
  const lines = text.split("\n");
  let start = 0;
  for (let i = 0; i + 1 < lines.length; i++) {
    const [above, line, below] = [lines[i - 1] ?? "", lines[i], lines[i + 1]];
    const column = line.search(/\S/);
    const isRaised = /^ +\d[\d ]*$/.test(line) && /^[\p{L}\p{N})] ?$/u.test(below.slice(column - 1, column + 1));
    const hasBar = [...line.matchAll(/(?<![^ (-])-+(?![^ )*])/g)].some(({ 0: bar, index }) =>
      [above, below].every((part) => standsOver(part, index, index + bar.length)),
    );
    if (hasBar || isRaised) refuse("syntax", MESSAGE, { start: start + column, end: start + line.trimEnd().length });
    start += line.length + 1;
  }
}

/** Whether the line has a numerator or a denominator in these columns: something, with room on both sides. */
function standsOver(line: string, from: number, to: number): boolean {
  const isBlank = (column: number): boolean => /^[ /\\|]?$/.test(line[column] ?? "");
  const isBetweenSigns = /[-+=*] ?$/.test(line.slice(Math.max(0, from - 2), from));
  // A relation stands on the line of the bar, so a line that has one is a formula of its own.
  if (/[<>]=|[≤≥]/.test(line)) return false;
  return /[\p{L}\p{N}]/u.test(line.slice(from, to)) && isBlank(from - 1) && isBlank(to) && !isBetweenSigns;
}
