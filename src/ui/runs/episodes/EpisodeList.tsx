import { useVirtualizer } from "@tanstack/react-virtual";
import { type KeyboardEvent, type ReactNode, useEffect, useRef, useState } from "react";
import { countText } from "../../../runs/figures";
import { Select } from "../../components/Field";
import styles from "./EpisodeList.module.css";

interface EpisodeListProps {
  readonly positions: Uint32Array;
  /** The open episode's place in `positions`, or −1. */
  readonly place: number;
  readonly hrefOf: (position: number) => string;
  readonly children: (position: number) => ReactNode;
}

const ROW_REMS = 3.5;

/** Browsers cap an element's height, at some 300,000 rows in Firefox, and laying out the list costs by the row. */
const PAGE_ROWS = 20_000;

export function EpisodeList({ positions, place, ...rest }: EpisodeListProps): ReactNode {
  const [picked, setPicked] = useState<{ readonly page: number; readonly place: number }>();
  const pages = Math.ceil(positions.length / PAGE_ROWS);
  const page = Math.max(0, Math.min(pages - 1, picked?.place === place ? picked.page : Math.floor(place / PAGE_ROWS)));
  const first = page * PAGE_ROWS;
  const options = Array.from({ length: pages }, (_, n) => ({
    value: String(n),
    label: `${countText(n * PAGE_ROWS + 1)} to ${countText(Math.min(positions.length, (n + 1) * PAGE_ROWS))}`,
  }));
  return (
    <>
      <Rows key={page} positions={positions} place={place} first={first} {...rest} />
      {pages > 1 && (
        <div className={styles.pages}>
          <Select
            aria-label="Part of the list"
            value={String(page)}
            options={options}
            onChange={(value) => setPicked({ page: Number(value), place })}
          />
        </div>
      )}
    </>
  );
}

/** Only the rows in sight exist. */
function Rows({
  positions,
  place: inList,
  first,
  hrefOf,
  children,
}: EpisodeListProps & { readonly first: number }): ReactNode {
  const place = inList - first < PAGE_ROWS ? inList - first : -1;
  const scroller = useRef<HTMLDivElement>(null);
  const [rowHeight] = useState(() => ROW_REMS * Number.parseFloat(getComputedStyle(document.documentElement).fontSize));
  const rows = useVirtualizer({
    count: Math.min(PAGE_ROWS, positions.length - first),
    getScrollElement: () => scroller.current,
    estimateSize: () => rowHeight,
    overscan: 3,
  });
  const position = positions[inList];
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
            aria-posinset={first + index + 1}
            aria-setsize={positions.length}
          >
            <a
              href={hrefOf(positions[first + index])}
              aria-current={index === place ? "true" : undefined}
              tabIndex={index === stop ? 0 : -1}
              onKeyDown={moveFocus}
            >
              {children(positions[first + index])}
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
