import { CircleCheck, PlugZap } from "lucide-react";
import { type ReactNode, useEffect, useRef } from "react";
import { Button } from "../../components/Button";
import { Field, Input, Select } from "../../components/Field";
import { Notice } from "../../components/Notice";
import { useConnectionTest } from "../connection/useConnectionTest";
import type { ModelEdits } from "../parts/choices";
import styles from "./Setup.module.css";
import type { ModelChoice } from "./seating";

interface ModelNameProps {
  readonly choice: ModelChoice;
  readonly isFixed: boolean;
  readonly onEdit: (change: ModelEdits) => void;
}

const MOST_MODELS_IN_SIGHT = 6;

/** The model's name, with the connection test that lists the others. */
export function ModelName({ choice: { profile, settings, tools }, isFixed, onEdit }: ModelNameProps): ReactNode {
  const { data: report, isFetching, isFetchedAfterMount, refetch } = useConnectionTest(profile, settings);
  const reportArea = useRef<HTMLDivElement>(null);
  // On a small screen the report arrives under the Start bar.
  useEffect(() => {
    if (isFetchedAfterMount && !isFetching) reportArea.current?.scrollIntoView({ block: "nearest" });
  }, [isFetchedAfterMount, isFetching]);
  const others = report?.models.filter((model) => model !== settings.model) ?? [];
  const losesTools = report?.tools === "dropped" || report?.tools === "refused";
  const isFine = report?.ok && !(losesTools && tools === "native");
  return (
    <>
      <div className={styles.row}>
        <Field label="Model name">
          <Input
            code
            readOnly={isFixed}
            value={settings.model}
            placeholder="Test the connection for a list"
            onChange={(event) => onEdit({ model: event.target.value })}
          />
        </Field>
        <Button icon={PlugZap} onClick={() => refetch({ cancelRefetch: false })}>
          {isFetching ? "Testing…" : "Test connection"}
        </Button>
      </div>
      <div ref={reportArea} className={styles.report} role="status">
        {report && !isFetching && (
          <Notice
            tone={isFine ? "accent" : "warning"}
            icon={isFine ? CircleCheck : undefined}
            actions={
              report.ok && !isFine && <Button onClick={() => onEdit({ tools: "text" })}>Use the text protocol</Button>
            }
          >
            {report.message}
          </Notice>
        )}
        {others.length > 0 && <span className={styles.about}>Listed models</span>}
        {others.length > MOST_MODELS_IN_SIGHT ? (
          <Select
            aria-label="Listed models"
            value=""
            options={[
              { value: "", label: `Choose from ${others.length} listed models` },
              ...others.map((model) => ({ value: model, label: model })),
            ]}
            onChange={(model) => onEdit({ model })}
          />
        ) : (
          others.map((model) => (
            <Button key={model} className={styles.model} title={model} onClick={() => onEdit({ model })}>
              <span>{model}</span>
            </Button>
          ))
        )}
      </div>
    </>
  );
}
