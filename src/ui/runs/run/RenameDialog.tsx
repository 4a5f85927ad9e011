import { useMutation } from "@tanstack/react-query";
import { type ReactNode, useId, useState } from "react";
import type { StoredRun } from "../../../runs/store/run-store";
import { Button } from "../../components/Button";
import { Dialog } from "../../components/Dialog";
import { Field, Input } from "../../components/Field";
import { Notice } from "../../components/Notice";
import { describeStorageError } from "../../storage/database";
import { updateRun } from "../../storage/runs";
import { autofocus } from "../parts/autofocus";

export function RenameDialog({ run, onClose }: { readonly run: StoredRun; readonly onClose: () => void }): ReactNode {
  const [name, setName] = useState(run.name);
  const form = useId();
  const rename = useMutation({ mutationFn: () => updateRun(run.id, { name: name.trim() }), onSuccess: onClose });
  const save = (
    <Button variant="primary" type="submit" form={form} disabled={name.trim() === ""}>
      Rename
    </Button>
  );
  return (
    <Dialog title="Rename the run" onClose={onClose} actions={save}>
      <form id={form} action={() => rename.mutate()}>
        <Field label="Name">
          <Input ref={autofocus} value={name} maxLength={120} onChange={({ target }) => setName(target.value)} />
        </Field>
      </form>
      {rename.error && <Notice tone="danger">{describeStorageError(rename.error)}</Notice>}
    </Dialog>
  );
}
