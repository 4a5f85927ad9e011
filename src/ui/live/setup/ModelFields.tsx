import { CircleCheck, PlugZap, Plus, Trash2 } from "lucide-react";
import { type ReactNode, useState } from "react";
import { TOKEN_LIMIT_FIELDS } from "../../../chat/messages";
import type { ProfileView, ProxyView } from "../../../server/proxy";
import { Button } from "../../components/Button";
import { Loading } from "../../components/EmptyState";
import { Field, Input, Segmented, Select } from "../../components/Field";
import { Notice } from "../../components/Notice";
import { toast } from "../../components/toast";
import { EndpointForm } from "../connection/EndpointForm";
import { NoAccess } from "../connection/NoAccess";
import { removeEndpoint, useAccess } from "../connection/proxy";
import { useConnectionTest } from "../connection/useConnectionTest";
import type { ModelEdits, Seat } from "./choices";
import { type ModelChoice, modelChoiceOf, withModelEdits } from "./entrant";
import { NumberField } from "./NumberField";
import styles from "./Setup.module.css";

interface ModelFieldsProps {
  readonly seat: Seat;
  readonly offersTools: boolean;
  readonly onChange: (change: Partial<Seat>) => void;
}

export function ModelFields({ seat, offersTools, onChange }: ModelFieldsProps): ReactNode {
  const { data: access, refetch } = useAccess(true);
  const [isAdding, setAdding] = useState(false);
  if (access === undefined) return <Loading>Asking the server…</Loading>;
  if (access.kind !== "ready") return <NoAccess obstacle={access.kind} onRetry={refetch} />;
  const choice = modelChoiceOf(seat, access);
  if (choice === undefined && access.role === "viewer") return <NoAccess obstacle="viewer" onRetry={refetch} />;
  if (choice === undefined || isAdding) {
    const onAdded = ({ name }: ProfileView): void => {
      onChange({ profile: name });
      setAdding(false);
    };
    return <EndpointForm onAdded={onAdded} onCancel={choice && (() => setAdding(false))} />;
  }

  const { profile } = choice;
  const edit = (change: ModelEdits): void => onChange(withModelEdits(seat, profile, change));
  const remove = (): unknown => removeEndpoint(profile).catch((error: Error) => toast(error.message));
  const endpoints = access.profiles.map((each) => ({ value: each.name, label: labelOf(each) }));
  return (
    <>
      {access.role === "owner" && (
        <div className={styles.row}>
          <Field label="Endpoint">
            <Select value={profile.name} options={endpoints} onChange={(name) => onChange({ profile: name })} />
          </Field>
          {profile.fromForm && <Button icon={Trash2} label="Remove this endpoint" onClick={remove} />}
          <Button icon={Plus} label="Add an endpoint" onClick={() => setAdding(true)} />
        </div>
      )}
      <ModelName choice={choice} isFixed={access.role === "viewer"} onEdit={edit} />
      {offersTools && (
        <div className={styles.setting}>
          <span>Tool calls</span>
          <Segmented
            label="Tool calls"
            value={choice.tools}
            options={TOOL_PROTOCOLS}
            onChange={(tools) => edit({ tools })}
          />
        </div>
      )}
      <Sampling choice={choice} access={access} onEdit={edit} />
    </>
  );
}

const TOOL_PROTOCOLS = [
  { value: "native", label: "Native" },
  { value: "text", label: "In the text" },
  { value: "none", label: "Off" },
] as const;

function labelOf({ name, baseUrl, fromForm, hasKey }: ProfileView): string {
  return [!fromForm && name, baseUrl, hasKey && "with its key"].filter(Boolean).join(" · ");
}

interface PartProps {
  readonly choice: ModelChoice;
  readonly onEdit: (change: ModelEdits) => void;
}

const MOST_MODELS_IN_SIGHT = 6;

function ModelName({
  choice: { profile, settings, tools },
  isFixed,
  onEdit,
}: PartProps & { readonly isFixed: boolean }): ReactNode {
  const { data: report, isFetching, refetch } = useConnectionTest(profile, settings);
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
      <div className={styles.report} role="status">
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

function Sampling({ choice: { settings }, access, onEdit }: PartProps & { readonly access: ProxyView }): ReactNode {
  const optional = (name: "temperature" | "topP" | "seed", label: string, max: number): ReactNode => (
    <NumberField
      label={label}
      value={settings[name]}
      min={0}
      max={max}
      step={name === "seed" ? undefined : "any"}
      onChange={(value) => onEdit({ [name]: value })}
      empty={{ means: "Server’s", onClear: () => onEdit({ [name]: undefined }) }}
    />
  );
  return (
    <details className={styles.more}>
      <summary>Sampling</summary>
      <div className={styles.fields}>
        <NumberField
          label="Tokens a reply"
          value={settings.maxTokens}
          min={1}
          max={access.outputTokens}
          onChange={(maxTokens) => onEdit({ maxTokens })}
        />
        {optional("temperature", "Temperature", 2)}
        {optional("topP", "Top p", 1)}
        {optional("seed", "Sampling seed", 2 ** 31 - 1)}
        <Field label="Token limit field">
          <Select
            value={settings.tokenLimitField ?? "max_tokens"}
            options={TOKEN_LIMIT_FIELDS.map((field) => ({ value: field, label: field }))}
            onChange={(tokenLimitField) => onEdit({ tokenLimitField })}
          />
        </Field>
        <Field label="Replies">
          <Select
            value={settings.stream === false ? "whole" : "streamed"}
            options={[
              { value: "streamed", label: "Streamed" },
              { value: "whole", label: "Whole" },
            ]}
            onChange={(value) => onEdit({ stream: value === "streamed" })}
          />
        </Field>
      </div>
    </details>
  );
}
