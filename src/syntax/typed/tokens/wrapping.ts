/** Code fences, forum tags, and the prompts of Python, MATLAB, Julia, Sage, Mathematica, Macaulay2, Maxima and Maple. */
const PROMPTS =
  /^ {0,8}(?:```[a-z]+$|>>>? |julia>|sage:|(?:In|Out) ?\[\d+\](?::=|[:=])|i\d+ : |\(%[io]\d+\))|\[\/?(?:tex|latex|math)\]|(?<![\s\S])> /gm;

/** Markdown's bold, as in **Case 1.** */
const BOLD = /(?<=^ {0,8})\*\*([A-Z][a-z]{3}[^*\n]{0,80})\*\*/gm;

/** Blanks what comes along when a formula is copied and is no part of it. Offsets stay. Requires folded text. */
export function withoutWrapping(folded: string): string {
  return folded.replace(PROMPTS, (prompt) => " ".repeat(prompt.length)).replace(BOLD, "  $1  ");
}
