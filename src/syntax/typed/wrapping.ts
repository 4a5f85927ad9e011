/** Code fences, forum tags, and the prompts of Python, MATLAB, Julia, Sage, Mathematica, Macaulay2 and Maxima. */
const PROMPTS =
  /^ {0,8}(?:```[a-z]+$|>>>? |julia>|sage:|(?:In|Out) ?\[\d+\](?::=|[:=])|i\d+ : |\(%[io]\d+\))|\[\/?(?:tex|latex|math)\]/gm;

const OPENING = /^[\s$]*(?:> |(?:prove|show|note) that:?|we have:?|let\b|\\iff\b|\\(?:Longl|L)eftrightarrow|[⇔⟺]|<=>)/i;

const NAMES = String.raw`(?:[\s$,]|\band\b|\\?\p{L}(?:_?\d+)?(?!\p{L}))+`;
const REALS = String.raw`(?:(?:∈|\\in)\s*(?:\\mathbb\s*)?\{?R\}?(?:\^\{?\d\}?)?)?`;

/** "for all real x, y" restates what every claim means here. Anything narrower stays, to be refused. */
const CLOSING = new RegExp(
  String.raw`(?:(?:\\text\{\s*)?(?:\bfor (?:all|any|every)\b|\\forall|∀)(?:\s*real(?:s| numbers?)?)?(?:\s*\})?${NAMES}${REALS})(?=(?:[\s.$]|\\[\])])*$)`,
  "u",
);

/** Openings and closings are short, and the bound keeps the patterns' backtracking cheap. */
const EDGE = 120;

const blank = (text: string): string => text.replace(/[^\n]/g, " ");

/** Blanks what comes along when a formula is copied and is no part of it. Offsets stay. Requires folded text. */
export function withoutWrapping(folded: string): string {
  const text = folded.replace(PROMPTS, blank);
  const opened = text.slice(0, EDGE).replace(OPENING, blank) + text.slice(EDGE);
  return withoutFrame(opened.slice(0, -EDGE) + opened.slice(-EDGE).replace(CLOSING, blank));
}

/** `\boxed{…}` and Wikipedia's `{\displaystyle …}` go around a whole statement, where no bracket can. */
function withoutFrame(text: string): string {
  const frame = /^(?:[\s$]|\\[[(])*(?:\\boxed\s*\{|\{\s*\\displaystyle)/.exec(text.slice(0, EDGE));
  if (frame === null) return text;
  let end = frame[0].length;
  for (let depth = 1; end < text.length; end++) {
    if (text[end] === "{") depth++;
    if (text[end] === "}" && --depth === 0) break;
  }
  const rest = text.slice(end + 1);
  if (end === text.length || /[^\s.,$\\\])]/.test(rest)) return text;
  return `${blank(frame[0])}${text.slice(frame[0].length, end)} ${rest}`;
}
