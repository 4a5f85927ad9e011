import { type ReactNode, useState } from "react";
import styles from "./LogText.module.css";

interface LogTextProps {
  readonly text: string;
  readonly code?: boolean;
  /** The characters shown before the reader asks for more. */
  readonly most?: number;
}

/** Each request shows this many times as much, so that a line of many megabytes never lands on the page by one click. */
export const GROWTH = 50;

/** Text from a model or a log, exactly as written. */
export function LogText({ text, code, most = 1200 }: LogTextProps): ReactNode {
  const [asked, setAsked] = useState(0);
  const shown = Math.max(most, asked);
  const isCut = text.length > shown * 1.2;
  return (
    <p className={code ? styles.code : styles.text}>
      {isCut ? text.slice(0, shown) : text}
      {isCut && <MoreButton characters={text.length - shown} onClick={() => setAsked(shown * GROWTH)} />}
    </p>
  );
}

export function MoreButton({
  characters,
  onClick,
}: {
  readonly characters: number;
  readonly onClick: () => void;
}): ReactNode {
  return (
    <>
      {"… "}
      <button type="button" className={styles.more} onClick={onClick}>
        {characters.toLocaleString("en-US")} more characters
      </button>
    </>
  );
}
