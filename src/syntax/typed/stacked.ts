import { refuse } from "../refusal";

const MESSAGE =
  "This is printed in two dimensions, with exponents or fractions on lines of their own. Paste the one-line form, with ^ and /.";

/** Read line by line, a 3 above `-2 w` would be the 3 of 3 − 2w, and a fraction bar a minus. Requires folded text. */
export function requireUnstacked(text: string): void {
  const lines = text.split("\n");
  let start = 0;
  for (let i = 0; i + 1 < lines.length; i++) {
    const [line, below] = [lines[i], lines[i + 1]];
    const column = line.search(/\S/);
    const isBar = i > 0 && /^ *-[- ]*$/.test(line) && below.trim() !== "";
    const isRaised = /^ +\d[\d ]*$/.test(line) && /^[\p{L}\p{N})] ?$/u.test(below.slice(column - 1, column + 1));
    if (isBar || isRaised) refuse("syntax", MESSAGE, { start: start + column, end: start + line.trimEnd().length });
    start += line.length + 1;
  }
}
