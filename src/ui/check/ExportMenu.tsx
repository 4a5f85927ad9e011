import { Copy, Download, FileCode } from "lucide-react";
import { type ReactNode, useState } from "react";
import type { ExportFormat } from "../../export/formats";
import type { Submission } from "../../proving/verdict";
import { Button } from "../components/Button";
import { Dialog } from "../components/Dialog";
import { Loading } from "../components/EmptyState";
import { Menu, MenuGroup, MenuItem } from "../components/Menu";
import { Notice } from "../components/Notice";
import { copyText, download } from "../components/transfer";
import { runJob, useJob } from "../engine";
import { toast } from "../toast";
import styles from "./CheckScreen.module.css";
import type { Checked } from "./useExplanation";

const FORMATS: Record<ExportFormat, { readonly title: string; readonly file: string; readonly use: string }> = {
  latex: {
    title: "LaTeX paragraph",
    file: "proof.tex",
    use: "The claim and its proof, for a document that loads amsmath.",
  },
  sympy: { title: "SymPy script", file: "proof.py", use: "Run it with Python and SymPy to check the proof again." },
  lean: { title: "Lean 4 theorem", file: "Proof.lean", use: "It compiles with core Lean 4; Mathlib is not needed." },
};

export function ExportMenu({ checked: { submission, explanation, stale } }: { readonly checked: Checked }): ReactNode {
  const [format, setFormat] = useState<ExportFormat>();
  const isProved = explanation?.verdict === "accepted" && !stale;
  const copy = (language: "latex" | "sympy", name: string): void => {
    runJob("transcribe", [submission, language]).then(
      (text) => (text === null ? toast("The polynomial can’t be read.") : copyText(text, name)),
      (error: Error) => toast(error.message),
    );
  };
  return (
    <>
      <Menu title="Export" variant="quiet" align="end" disabled={explanation?.target === undefined}>
        <MenuGroup title="Both boxes, as read">
          <MenuItem icon={Copy} onSelect={() => copy("latex", "LaTeX")}>
            Copy as LaTeX
          </MenuItem>
          <MenuItem icon={Copy} onSelect={() => copy("sympy", "SymPy code")}>
            Copy as SymPy
          </MenuItem>
        </MenuGroup>
        <MenuGroup title={isProved ? "The proof" : "The proof, once verified"}>
          {(Object.keys(FORMATS) as ExportFormat[]).map((key) => (
            <MenuItem key={key} icon={FileCode} disabled={!isProved} onSelect={() => setFormat(key)}>
              {FORMATS[key].title}…
            </MenuItem>
          ))}
        </MenuGroup>
      </Menu>
      {format && <ExportDialog format={format} submission={submission} onClose={() => setFormat(undefined)} />}
    </>
  );
}

interface DialogProps {
  readonly format: ExportFormat;
  readonly submission: Submission;
  readonly onClose: () => void;
}

function ExportDialog({ format, submission, onClose }: DialogProps): ReactNode {
  const { title, file, use } = FORMATS[format];
  const { data: text, error } = useJob("exportProof", [submission, format], { seconds: 60 });
  const actions = text && (
    <>
      <Button icon={Download} onClick={() => download(file, new Blob([text]))}>
        Download {file}
      </Button>
      <Button variant="primary" icon={Copy} onClick={() => copyText(text, title).then(onClose)}>
        Copy
      </Button>
    </>
  );
  return (
    <Dialog wide title={title} onClose={onClose} actions={actions}>
      <p className={styles.hint}>{use}</p>
      {error && <Notice tone="danger">{error.message}</Notice>}
      {text === null && <Notice tone="danger">The proof is verified, but too large to write out in this form.</Notice>}
      {text === undefined && !error && <Loading />}
      {text && <textarea readOnly wrap="off" className={styles.source} aria-label={title} value={text} />}
    </Dialog>
  );
}
