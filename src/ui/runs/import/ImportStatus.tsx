import type { ReactNode } from "react";
import { counted } from "../../../runs/figures";
import { Button } from "../../components/Button";
import { Dialog } from "../../components/Dialog";
import { Notice } from "../../components/Notice";
import styles from "./Import.module.css";
import { useImports } from "./imports";
import { ReceiptView } from "./ReceiptView";

/** Floats over the page, so that nothing moves when an import starts or ends. */
export function ImportStatus(): ReactNode {
  const { active, failures } = useImports();
  const [failure, ...later] = failures;
  return (
    <>
      <div className={styles.status}>
        {active.map(({ source, episodes, progress, cancel }) => (
          <section key={source.name} aria-label="Import in progress">
            <p>
              <strong>{source.name}</strong>
              {counted(episodes, "episode")} graded
            </p>
            <Button onClick={cancel}>Cancel</Button>
            <progress value={progress} aria-label={`Importing ${source.name}`} />
          </section>
        ))}
      </div>
      {failure && (
        <Dialog
          key={failures.length}
          wide={failure.receipt !== undefined}
          title={`Could not import ${failure.name}`}
          onClose={() => useImports.setState({ failures: later })}
        >
          <Notice tone="danger">{failure.message}</Notice>
          {failure.receipt && <ReceiptView receipt={failure.receipt} />}
        </Dialog>
      )}
    </>
  );
}
