import { useMutation } from "@tanstack/react-query";
import { Trash2 } from "lucide-react";
import { type ReactNode, useState } from "react";
import { counted } from "../../../runs/figures";
import type { StoredRun } from "../../../runs/store/run-store";
import { Button } from "../../components/Button";
import { Dialog } from "../../components/Dialog";
import { Notice } from "../../components/Notice";
import { navigate } from "../../route";
import { describeStorageError } from "../../storage/database";
import { deleteRun } from "../../storage/runs";
import { useIsReadOnly } from "../../storage/stores";
import { toast } from "../../toast";
import { useImports } from "../import/imports";
import { rememberDeleted } from "../import/samples";

const WHAT_REMAINS: Record<StoredRun["origin"], string> = {
  import: "The files that it came from are not touched.",
  sample: "The sample can be restored, without its notes.",
  live: "It was played here, so unless you have exported it there is no other copy.",
};

export function DeleteRun({ run }: { readonly run: StoredRun }): ReactNode {
  const [isAsking, setAsking] = useState(false);
  const deletion = useMutation({
    async mutationFn() {
      for (const each of useImports.getState().active) if (each.run === run.id) each.cancel();
      if (run.origin === "sample") rememberDeleted(run.id);
      await deleteRun(run.id);
      navigate("#/runs", { replace: true });
      toast(`${run.name} deleted`);
    },
  });
  if (useIsReadOnly(run.id)) return null;
  return (
    <>
      <Button variant="quiet" icon={Trash2} label={`Delete ${run.name}`} onClick={() => setAsking(true)} />
      {isAsking && (
        <Dialog
          title={`Delete ${run.name}?`}
          onClose={() => setAsking(false)}
          actions={
            <>
              <Button onClick={() => setAsking(false)}>Keep it</Button>
              <Button variant="danger" disabled={deletion.isPending} onClick={() => deletion.mutate()}>
                Delete
              </Button>
            </>
          }
        >
          <p>
            This removes {counted(run.episodes, "episode")}, with their notes and tags. {WHAT_REMAINS[run.origin]}
          </p>
          {deletion.error && <Notice tone="danger">{describeStorageError(deletion.error)}</Notice>}
        </Dialog>
      )}
    </>
  );
}
