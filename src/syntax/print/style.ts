/** Turns text with every `*` and `**` written out into what a person would type. */
export type Style = (text: string) => string;

export const AS_PROGRAMS: Style = (text) => text;

export const WITH_CARETS: Style = (text) => text.replaceAll("**", "^");

/** It may not read back: leaving out `*` can spell a name, as p·i does, or widen a divisor. */
export const AS_PEOPLE: Style = (text) =>
  WITH_CARETS(text)
    .replace(/(?<![A-Za-z_]{2}|[A-Za-z_]\d+)\*(?![a-z]{3}|\d)/g, "")
    .replace(/\*(?!\d)/g, " ");
