import { Download } from "lucide-react";
import { type ReactNode, useEffect, useRef, useState } from "react";
import { counted, countText } from "../../../runs/figures";
import { Input, Select } from "../../components/Field";
import { Menu, MenuItem } from "../../components/Menu";
import { useKeys } from "../../components/useKeys";
import type { RunIndex } from "../../storage/summaries";
import { exportEpisodes, exportSummaries } from "../export/files";
import { changeList } from "../parts/links";
import styles from "./Panes.module.css";
import { SORTINGS, type SortName } from "./sorting";

interface ListToolsProps {
  readonly index: RunIndex;
  readonly positions: Uint32Array;
  readonly text: string;
  readonly sort: SortName;
  readonly isSearching: boolean;
  readonly isPartial: boolean;
  /** Stands beside the search box. */
  readonly children: ReactNode;
}

const TYPING_PAUSE_MS = 200;

export function ListTools({
  index,
  positions,
  text,
  sort,
  isSearching,
  isPartial,
  children,
}: ListToolsProps): ReactNode {
  const box = useRef<HTMLInputElement>(null);
  const [typed, setTyped] = useState<string>();
  useEffect(() => {
    if (typed === undefined) return;
    const timer = setTimeout(() => {
      changeList({ q: typed }, { replace: true });
      setTyped(undefined);
    }, TYPING_PAUSE_MS);
    return () => clearTimeout(timer);
  }, [typed]);
  useKeys({ "/": () => box.current?.focus() });

  const total = index.summaries.length;
  const count =
    positions.length === total ? counted(total, "episode") : `${countText(positions.length)} of ${countText(total)}`;
  return (
    <div className={styles.tools}>
      <div>
        <Input
          ref={box}
          type="search"
          aria-label="Search the episodes"
          placeholder="Search text, ids and notes"
          spellCheck={false}
          value={typed ?? text}
          onChange={({ target }) => setTyped(target.value)}
          onKeyDown={({ key, currentTarget }) => key === "Enter" && currentTarget.blur()}
        />
        {children}
      </div>
      <div>
        <p role="status">{isSearching ? `Searching…${isPartial ? ` ${countText(positions.length)}` : ""}` : count}</p>
        <Select
          aria-label="Order"
          value={sort}
          options={Object.entries(SORTINGS).map(([value, { label }]) => ({ value, label }))}
          onChange={(value) => changeList({ sort: value === "logged" ? undefined : value })}
        />
        <Menu title="Export" variant="quiet" align="end" disabled={positions.length === 0 || isSearching}>
          <MenuItem
            icon={Download}
            detail="Whole episodes, with notes and tags"
            onSelect={() => exportEpisodes(index, positions)}
          >
            {counted(positions.length, "episode")} as a run file
          </MenuItem>
          <MenuItem
            icon={Download}
            detail="A row for each, for a spreadsheet"
            onSelect={() => exportSummaries(index, positions)}
          >
            {counted(positions.length, "episode")} as CSV
          </MenuItem>
        </Menu>
      </div>
    </div>
  );
}
