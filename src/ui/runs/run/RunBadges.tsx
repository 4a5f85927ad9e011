import { LoaderCircle, Radio, TriangleAlert } from "lucide-react";
import type { ReactNode } from "react";
import type { Player } from "../../../episode/episode";
import { NOT_A_LOG_NAME } from "../../../logs/file-names";
import { FORMATS } from "../../../logs/receipt";
import { counted } from "../../../runs/figures";
import { shortfallOf } from "../../../runs/shortfall";
import type { StoredRun } from "../../../runs/store/run-store";
import { Badge } from "../../components/Badge";
import { useServer } from "../../storage/stores";
import { SAMPLES } from "../import/samples";
import { refusedFiles, skippedLines, useCompleteness } from "./completeness";

const PLAYER_LABELS: Record<Player["kind"], string> = {
  model: "Model",
  scripted: "Scripted",
  greedy: "No model",
  solver: "No model",
  person: "By hand",
};

/** What a reader must know before trusting a run's numbers: who played, and whether all of it is here. */
export function RunBadges({ run }: { readonly run: StoredRun }): ReactNode {
  const completeness = useCompleteness(run);
  const isWatched = useServer(
    ({ status, trouble }) => !trouble && status?.named.some((log) => log.run === run.id) === true,
  );
  const player = SAMPLES.find(({ id }) => id === run.id)?.player ?? run.header?.player?.kind;
  const gaps = [
    completeness === "incomplete" && "Incomplete",
    run.state === "whole" && (shortfallOf(run.receipt ?? []) ?? false),
    skippedLines(run) > 0 && `${counted(skippedLines(run), "line")} skipped`,
    refusedFiles(run) > 0 && `${counted(refusedFiles(run), "file")} not read in full`,
    run.receipt?.some(({ remark }) => remark !== undefined && remark !== NOT_A_LOG_NAME) === true && "See the receipt",
  ].filter((gap) => gap !== false);
  return (
    <>
      {player && <Badge>{PLAYER_LABELS[player]}</Badge>}
      {completeness === "importing" && (
        <Badge tone="accent" icon={LoaderCircle}>
          Importing
        </Badge>
      )}
      {isWatched && completeness === "whole" && <Badge icon={Radio}>Following</Badge>}
      {gaps.map((gap) => (
        <Badge key={gap} tone="warning" icon={TriangleAlert}>
          {gap}
        </Badge>
      ))}
    </>
  );
}

const dateAndTime = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "short" });

export function aboutRun({ id, origin, created, receipt = [], header }: StoredRun): string {
  const sample = SAMPLES.find((each) => each.id === id);
  if (sample !== undefined) return sample.about;
  const formats = [...new Set(receipt.flatMap((file) => file.formats))].map((format) => FORMATS[format]);
  const when = dateAndTime.format(created);
  return [header?.player?.name, origin === "live" ? "Played in Live" : formats.join(", "), when]
    .filter(Boolean)
    .join(" · ");
}
