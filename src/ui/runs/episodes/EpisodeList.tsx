import { useVirtualizer } from "@tanstack/react-virtual";
import { type KeyboardEvent, type ReactNode, useEffect, useRef, useState } from "react";
import styles from "./EpisodeList.module.css";

interface EpisodeListProps {
  readonly positions: readonly number[];
  /** The open episode's place in `positions`, or −1. */
  readonly place: number;
  readonly hrefOf: (position: number) => string;
  readonly children: (position: number) => ReactNode;
}

const ROW_REMS = 3.5;

/** Only the rows in sight exist. */
export function EpisodeList({ positions, place, hrefOf, children }: EpisodeListProps): ReactNode {
  const scroller = useRef<HTMLDivElement>(null);
  const [rowHeight] = useState(() => ROW_REMS * Number.parseFloat(getComputedStyle(document.documentElement).fontSize));
  const rows = useVirtualizer({
    count: positions.length,
    getScrollElement: () => scroller.current,
    estimateSize: () => rowHeight,
    overscan: 3,
  });
  const position = positions[place];
  // A new list may have its open episode in the same place, so the position is watched too.
  useEffect(() => {
    if (place >= 0) rows.scrollToIndex(place);
  }, [rows, place, position]);
  const items = rows.getVirtualItems();
  // The list is one stop for Tab, which would otherwise have to pass every episode to get beyond it.
  const stop = items.some(({ index }) => index === place) ? place : rows.range?.startIndex;
  return (
    <div ref={scroller} className={styles.scroller}>
      <ol className={styles.rows} style={{ height: rows.getTotalSize() }}>
        {items.map(({ index, start, size }) => (
          <li
            key={index}
            style={{ top: start, height: size }}
            aria-posinset={index + 1}
            aria-setsize={positions.length}
          >
            <a
              href={hrefOf(positions[index])}
              aria-current={index === place ? "true" : undefined}
              tabIndex={index === stop ? 0 : -1}
              onKeyDown={moveFocus}
            >
              {children(positions[index])}
            </a>
          </li>
        ))}
      </ol>
    </div>
  );
}

function moveFocus(event: KeyboardEvent<HTMLElement>): void {
  if (event.key !== "ArrowDown" && event.key !== "ArrowUp") return;
  event.preventDefault();
  const row = event.currentTarget.parentElement;
  (event.key === "ArrowDown" ? row?.nextElementSibling : row?.previousElementSibling)?.querySelector("a")?.focus();
}
