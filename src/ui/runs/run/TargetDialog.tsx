import { useMutation } from "@tanstack/react-query";
import { flatRollup } from "d3-array";
import { type ReactNode, useMemo, useState } from "react";
import { DETECTED, FIRST_USER_TURN, sourceWords } from "../../../logs/places";
import { counted } from "../../../runs/figures";
import type { EpisodeSummary } from "../../../runs/summary";
import { Button } from "../../components/Button";
import { Dialog } from "../../components/Dialog";
import { Field, Select } from "../../components/Field";
import { Notice } from "../../components/Notice";
import { describeStorageError } from "../../storage/database";
import { updateRun } from "../../storage/runs";
import type { RunIndex } from "../../storage/summaries";

const GIVEN = "Given by the run file";

/** Says where the targets were found, and lets the user pick another field. */
export function TargetDialog({
  index,
  onClose,
}: {
  readonly index: RunIndex;
  readonly onClose: () => void;
}): ReactNode {
  const { run, summaries } = index;
  const sources = useMemo(() => sourcesIn(summaries), [summaries]);
  const fields = useMemo(
    () => [...new Set(summaries.flatMap(({ targetFields }) => targetFields)), FIRST_USER_TURN],
    [summaries],
  );
  const current = run.targetField ?? DETECTED;
  const [field, setField] = useState(current);
  const options = [
    { value: DETECTED, label: "Wherever it is detected" },
    ...fields.map((value) => ({ value, label: value })),
  ];
  const pick = useMutation({ mutationFn: () => updateRun(run.id, { targetField: field }), onSuccess: onClose });
  const regrade = (
    <Button variant="primary" disabled={field === current} onClick={() => pick.mutate()}>
      Grade again
    </Button>
  );
  if (sources.every(([finding]) => finding === GIVEN)) {
    return (
      <Dialog title="Target polynomial" onClose={onClose}>
        <p>Each episode states its own problem, so there is no field to pick.</p>
      </Dialog>
    );
  }
  return (
    <Dialog title="Target polynomial" onClose={onClose} actions={regrade}>
      <div>
        {sources.map(([finding, count]) => (
          <p key={finding}>
            {finding} for {counted(count, "episode")}.
          </p>
        ))}
      </div>
      <Field label="Take it from" hint="Every episode is graded and audited again. Notes and tags stay.">
        <Select value={field} options={options} onChange={setField} />
      </Field>
      {pick.error && <Notice tone="danger">{describeStorageError(pick.error)}</Notice>}
    </Dialog>
  );
}

function sourcesIn(summaries: readonly EpisodeSummary[]): [finding: string, episodes: number][] {
  const findingOf = ({ task, kind, targetSource }: EpisodeSummary): string => {
    if (targetSource === undefined) return task === null ? "Not found" : GIVEN;
    return `${kind === "doubtful-target" ? "Doubtful" : "Found"} in ${sourceWords(targetSource)}`;
  };
  return flatRollup(summaries, ({ length }) => length, findingOf).sort(([, a], [, b]) => b - a);
}
