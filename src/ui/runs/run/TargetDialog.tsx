import { useMutation } from "@tanstack/react-query";
import { type ReactNode, useMemo, useState } from "react";
import { countValues } from "../../../runs/filter";
import { FIRST_USER_TURN } from "../../../runs/summary";
import { Button } from "../../components/Button";
import { Dialog } from "../../components/Dialog";
import { Field, Select } from "../../components/Field";
import { Notice } from "../../components/Notice";
import { describeStorageError } from "../../storage/database";
import { updateRun } from "../../storage/runs";
import type { RunIndex } from "../../storage/summaries";
import { counted } from "../figures";

/** Says where the targets were found, and lets the user pick another field. */
export function TargetDialog({
  index,
  onClose,
}: {
  readonly index: RunIndex;
  readonly onClose: () => void;
}): ReactNode {
  const { run, summaries } = index;
  const sources = countValues(summaries, "source");
  const without = summaries.filter(({ task }) => task === null).length;
  const fields = useMemo(
    () => [...new Set(summaries.flatMap(({ targetFields }) => targetFields)), FIRST_USER_TURN],
    [summaries],
  );
  const current = run.targetField ?? sources.find(({ value }) => fields.includes(value))?.value;
  const [field, setField] = useState(current ?? fields[0]);
  const pick = useMutation({ mutationFn: () => updateRun(run.id, { targetField: field }), onSuccess: onClose });
  const regrade = (
    <Button variant="primary" disabled={field === run.targetField} onClick={() => pick.mutate()}>
      Grade again
    </Button>
  );
  return (
    <Dialog title="Target polynomial" onClose={onClose} actions={regrade}>
      <div>
        {sources.map(({ value, count }) => (
          <p key={value}>
            Found in <code>{value}</code> for {counted(count, "episode")}.
          </p>
        ))}
        {without > 0 && <p>Not found for {counted(without, "episode")}.</p>}
      </div>
      <Field label="Take it from" hint="Every episode is graded and audited again. Notes and tags stay.">
        <Select value={field} options={fields.map((value) => ({ value, label: value }))} onChange={setField} />
      </Field>
      {pick.error && <Notice tone="danger">{describeStorageError(pick.error)}</Notice>}
    </Dialog>
  );
}
