import type { ReactNode } from "react";
import styles from "./EpisodeList.module.css";

/** About what fills a row. */
const MOST_CHARACTERS = 80;

const TOKEN = /\*\*(?<exponent>\d+)|(?<stem>[A-Za-z]+)_?(?<index>\d*)|[*-]/g;

/**
 * The start of an episode's problem, set in KaTeX's fonts but without KaTeX. A list shows dozens of new rows at each
 * click and scroll, and real typesetting would cost several frames.
 */
export function Preview({ problemKey }: { readonly problemKey: string }): ReactNode {
  // A direct task's key is "task: polynomial; options", or "task: f polynomial; g polynomial".
  const [whole] = problemKey.replace(/^\w+: (?:f (?![+-] ))?/, "").split(";", 1);
  // The cut falls between terms and is marked, so that a wide row never shows another polynomial.
  const start =
    whole.length > MOST_CHARACTERS ? `${whole.slice(0, MOST_CHARACTERS).replace(/(?<=.[+-] ?)[^ +-]*$/, "")}…` : whole;
  const text = start.replace(/(?<=[\w)])[+-]/g, " $& ");
  const parts: ReactNode[] = [];
  let end = 0;
  for (const { 0: token, index: at, groups: { exponent, stem, index } = {} } of text.matchAll(TOKEN)) {
    parts.push(text.slice(end, at));
    end = at + token.length;
    if (exponent) parts.push(<sup key={at}>{exponent}</sup>);
    else if (stem) parts.push(<i key={at}>{stem}</i>, index && <sub key={`${at}_`}>{index}</sub>);
    else if (token === "-") parts.push("−");
    else if (/[\d*]/.test(text.charAt(end))) parts.push("·");
  }
  return <span className={styles.formula}>{[...parts, text.slice(end)]}</span>;
}
