import { ClipboardPaste, FileDown, FileText, FolderOpen } from "lucide-react";
import { type ChangeEvent, type ReactNode, useRef, useState } from "react";
import { FORMATS } from "../../../logs/receipt";
import { Button } from "../../components/Button";
import { Dialog } from "../../components/Dialog";
import { Field, TextArea } from "../../components/Field";
import { autofocus } from "../parts/autofocus";
import styles from "./Import.module.css";
import { importSources } from "./imports";
import { fileSource, type LogSource, pastedSource, pickedFolder } from "./sources";

export function ImportCard(): ReactNode {
  const filePicker = useRef<HTMLInputElement>(null);
  const folderPicker = useRef<HTMLInputElement>(null);
  const [isPasting, setPasting] = useState(false);
  const [pasted, setPasted] = useState("");
  const onPick =
    (sourcesOf: (files: File[]) => LogSource[]) =>
    ({ target }: ChangeEvent<HTMLInputElement>): void => {
      if (target.files?.length) importSources(sourcesOf([...target.files]));
      // Otherwise picking the same file again would be no change.
      target.value = "";
    };
  const importPasted = (): void => {
    setPasting(false);
    importSources([pastedSource(pasted)]);
  };

  return (
    <section className={styles.card} aria-label="Import">
      <FileDown aria-hidden />
      <div>
        <h2>Drop a log or a folder of shards</h2>
        <p>{Object.values(FORMATS).join(" · ")}. Gzip too. Nothing leaves this machine.</p>
      </div>
      <div className={styles.buttons}>
        <Button variant="primary" icon={FileText} onClick={() => filePicker.current?.click()}>
          Open files
        </Button>
        <Button icon={FolderOpen} onClick={() => folderPicker.current?.click()}>
          Folder
        </Button>
        <Button icon={ClipboardPaste} onClick={() => setPasting(true)}>
          Paste
        </Button>
      </div>
      <input
        ref={filePicker}
        type="file"
        aria-label="Log files"
        hidden
        multiple
        onChange={onPick((files) => files.map(fileSource))}
      />
      <input
        ref={folderPicker}
        type="file"
        aria-label="Log folder"
        hidden
        {...{ webkitdirectory: "" }}
        onChange={onPick((files) => [pickedFolder(files)])}
      />
      {isPasting && (
        <Dialog
          wide
          title="Paste a log"
          onClose={() => setPasting(false)}
          actions={
            <Button variant="primary" disabled={pasted.trim() === ""} onClick={importPasted}>
              Import
            </Button>
          }
        >
          <Field label="JSON lines, a JSON document or ChatML text">
            <TextArea
              ref={autofocus}
              code
              rows={12}
              value={pasted}
              onChange={({ target }) => setPasted(target.value)}
            />
          </Field>
        </Dialog>
      )}
    </section>
  );
}
