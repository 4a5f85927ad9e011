import { Image, Sheet, Sigma } from "lucide-react";
import type { ReactNode, RefObject } from "react";
import { type Table, toLatex } from "../../runs/table";
import { Menu, MenuItem } from "../components/Menu";
import { download } from "../components/transfer";
import { downloadCsv } from "./export";
import { chartFile } from "./overview/Chart";

interface ExportMenuProps {
  /** The files' name. */
  readonly name: string;
  readonly table: () => Table;
  readonly chart?: RefObject<HTMLElement | null>;
  /** A second table that the same panel shows. */
  readonly also?: { readonly name: string; readonly table: () => Table };
}

export function ExportMenu({ name, table, chart, also }: ExportMenuProps): ReactNode {
  const items = (file: string, make: () => Table, what: string): ReactNode => (
    <>
      <MenuItem icon={Sheet} onSelect={() => downloadCsv(file, make())}>
        {what} as CSV
      </MenuItem>
      <MenuItem icon={Sigma} onSelect={() => download(`${file}.tex`, new Blob([toLatex(make())]))}>
        {what} as LaTeX
      </MenuItem>
    </>
  );
  return (
    <Menu title="Export" variant="quiet" align="end">
      {items(name, table, "Table")}
      {also && items(also.name.toLowerCase().replaceAll(" ", "-"), also.table, also.name)}
      {chart && (
        <MenuItem icon={Image} onSelect={() => chart.current && download(`${name}.svg`, chartFile(chart.current))}>
          Chart as SVG
        </MenuItem>
      )}
    </Menu>
  );
}
