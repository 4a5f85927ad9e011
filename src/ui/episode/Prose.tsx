import katex from "katex";
import { memo, type ReactNode, useLayoutEffect, useRef, useState } from "react";
import type { Passage, PassagePart } from "../../runs/analysis";
import texStyles from "../components/Tex.module.css";
import { GROWTH, MoreButton } from "./LogText";
import styles from "./LogText.module.css";

/** A model's text, typeset. `most` is the number of characters shown before the reader asks for more. */
export function Prose({ passage, most = 1200 }: { readonly passage: Passage; readonly most?: number }): ReactNode {
  const [asked, setAsked] = useState(0);
  const shown = Math.max(most, asked);
  const length = passage.reduce((total, { written }) => total + written.length, 0);
  let room = length > shown * 1.2 ? shown : Infinity;
  let left = length;
  const parts = passage.map((part, i) => {
    if (room <= 0) return null;
    const isCut = (part.kind === "text" || part.kind === "block") && part.text.length > room;
    const text = isCut ? part.text.slice(0, room) : part.text;
    [room, left] = [room - part.written.length, left - (isCut ? text : part.written).length];
    // A display or a block takes its own line, so the breaks beside it would double.
    const [before, after] = [passage[i - 1], passage[i + 1]].map(
      (each) => each?.kind === "display" || each?.kind === "block",
    );
    const trimmed =
      part.kind === "text"
        ? text.slice(before ? text.search(/\S|$/) : 0, after ? text.trimEnd().length : undefined)
        : text;
    return <Part key={i} kind={part.kind} text={trimmed} written={part.written} />;
  });
  return (
    <p className={styles.text}>
      {parts}
      {left > 0 && <MoreButton characters={left} onClick={() => setAsked(shown * GROWTH)} />}
    </p>
  );
}

const Part = memo(function Part({ kind, text, written }: PassagePart): ReactNode {
  switch (kind) {
    case "text":
      return text;
    case "strong":
      return <strong>{text}</strong>;
    case "emphasis":
      return <em>{text}</em>;
    case "code":
      return <code className={styles.inlineCode}>{text}</code>;
    case "block":
      return <code className={`${styles.code} ${styles.block}`}>{text}</code>;
    default:
      return <UntrustedTex kind={kind} text={text} written={written} />;
  }
});

/** What would link, load, hide, move or redefine. KaTeX refuses the first two by itself, but shows them as errors. */
const UNSAFE =
  /\\(?:href|url|includegraphics|html\w*|[egx]?def|let|futurelet|(?:re)?newcommand|providecommand|[hv]?phantom|(?:math)?[lrc]lap|smash|m?kern|[hm]skip|hspace|raisebox|rule|\w*color\w*)(?![A-Za-z])|(?<!\\)%/;

/** TeX that KaTeX can't set, or must not, is shown as it was written. */
function UntrustedTex({ kind, text, written }: PassagePart): ReactNode {
  const element = useRef<HTMLSpanElement>(null);
  useLayoutEffect(() => {
    const target = element.current;
    if (target === null) return;
    try {
      if (UNSAFE.test(text)) throw new Error("Unsafe TeX");
      // Display mode never breaks a line, but some environments need it.
      const displayMode = text.includes("\\begin{");
      const latex = kind === "display" && !displayMode ? `\\displaystyle ${text}` : text;
      katex.render(latex, target, { displayMode, trust: false, strict: "ignore", maxSize: 10, maxExpand: 1000 });
    } catch {
      target.textContent = written;
    }
  }, [kind, text, written]);
  const className =
    kind === "display"
      ? `${texStyles.block} ${texStyles.small}`
      : `${texStyles.inline} ${text.includes("\\boxed") ? styles.unbreakable : ""}`;
  return <span ref={element} className={className} />;
}
