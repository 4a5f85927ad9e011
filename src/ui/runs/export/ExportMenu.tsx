import { Image, Sheet, Sigma } from "lucide-react";
import { Fragment, type ReactNode } from "react";
import { toLatex } from "../../../runs/tables/latex";
import type { Table } from "../../../runs/tables/table";
import { Menu, MenuItem } from "../../components/Menu";
import { download } from "../../components/transfer";
import { useRoute } from "../../route";
import { useRuns } from "../../storage/runs";
import { fullName } from "../run/completeness";
import { chartFile, type Drawing } from "./Chart";
import { downloadCsv } from "./files";

interface ExportMenuProps {
  /** The files' name, after the open run's. That says when the run is incomplete. */
  readonly name: string;
  readonly table: () => Table;
  readonly chart?: Drawing;
  /** Further tables that the same panel shows. */
  readonly also?: readonly { readonly name: string; readonly table: () => Table }[];
}

export function ExportMenu({ name, table, chart, also }: ExportMenuProps): ReactNode {
  const id = useRoute().params.get("run");
  const run = useRuns().data?.find((each) => each.id === id);
  const named = (file: string): string => (run === undefined ? file : `${fullName(run)} ${file}`);
  const items = (file: string, make: () => Table, what: string): ReactNode => (
    <Fragment key={file}>
      <MenuItem icon={Sheet} onSelect={() => downloadCsv(named(file), make())}>
        {what} as CSV
      </MenuItem>
      <MenuItem icon={Sigma} onSelect={() => download(`${named(file)}.tex`, new Blob([toLatex(make())]))}>
        {what} as LaTeX
      </MenuItem>
    </Fragment>
  );
  return (
    <Menu title="Export" variant="quiet" align="end">
      {items(name, table, "Table")}
      {also?.map((each) => items(each.name.toLowerCase().replaceAll(" ", "-"), each.table, each.name))}
      {chart && (
        <MenuItem icon={Image} onSelect={() => download(`${named(name)}.svg`, chartFile(chart))}>
          Chart as SVG
        </MenuItem>
      )}
    </Menu>
  );
}
