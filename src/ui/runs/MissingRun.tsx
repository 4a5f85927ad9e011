import { FileQuestion, FileText } from "lucide-react";
import { type ReactNode, useRef } from "react";
import { partsOfRunId } from "../../runs/store/ids";
import { Button, LinkButton } from "../components/Button";
import { EmptyState } from "../components/EmptyState";
import { hrefTo } from "../route";
import { importSources } from "./import/imports";
import { fileSource } from "./import/sources";

/** Once the run is there, the link that led here goes on to its episode. */
export function MissingRun({ id }: { readonly id: string }): ReactNode {
  const picker = useRef<HTMLInputElement>(null);
  const { file } = partsOfRunId(id);
  const actions = (
    <>
      {file && (
        <Button variant="primary" icon={FileText} onClick={() => picker.current?.click()}>
          Open the file
        </Button>
      )}
      <LinkButton href={hrefTo("runs")}>All runs</LinkButton>
      <input
        ref={picker}
        hidden
        type="file"
        aria-label="The linked log"
        onChange={({ target }) => importSources([...(target.files ?? [])].map(fileSource))}
      />
    </>
  );
  return (
    <EmptyState icon={FileQuestion} title="This run is not here" actions={actions}>
      {file === undefined ? (
        "It was deleted, or the link was made elsewhere. Ask for an export of the run."
      ) : (
        <>
          The link is to the log <strong>{file}</strong>. Open or drop that file or folder, under any name, and the link
          goes on to its place.
        </>
      )}
    </EmptyState>
  );
}
