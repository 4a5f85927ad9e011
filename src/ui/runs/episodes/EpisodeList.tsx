import { useVirtualizer } from "@tanstack/react-virtual";
import { type ReactNode, useEffect, useRef, useState } from "react";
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
  return (
    <div ref={scroller} className={styles.scroller}>
      <ol className={styles.rows} style={{ height: rows.getTotalSize() }}>
        {rows.getVirtualItems().map(({ index, start, size }) => (
          <li
            key={index}
            style={{ top: start, height: size }}
            aria-posinset={index + 1}
            aria-setsize={positions.length}
          >
            <a href={hrefOf(positions[index])} aria-current={index === place ? "true" : undefined}>
              {children(positions[index])}
            </a>
          </li>
        ))}
      </ol>
    </div>
  );
}
