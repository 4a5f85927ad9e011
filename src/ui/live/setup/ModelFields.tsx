import { Plus, Trash2 } from "lucide-react";
import { type ReactNode, useState } from "react";
import type { ProfileView } from "../../../server/proxy";
import { Button } from "../../components/Button";
import { Loading } from "../../components/EmptyState";
import { Field, Segmented, Select } from "../../components/Field";
import { toast } from "../../toast";
import { removeEndpoint, useAccess } from "../connection/proxy";
import { type ModelEdits, rememberModel, type Seat } from "../parts/choices";
import { EndpointForm } from "./EndpointForm";
import { ModelName } from "./ModelName";
import { NoAccess } from "./NoAccess";
import { Sampling } from "./Sampling";
import styles from "./Setup.module.css";
import { modelChoiceOf, withModelEdits } from "./seating";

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
  const edit = (change: ModelEdits): void => {
    if (change.model !== undefined && profile.baseUrl !== null) rememberModel(profile.baseUrl, change.model);
    onChange(withModelEdits(seat, profile, change));
  };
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
      <Sampling choice={choice} mostTokens={access.outputTokens} onEdit={edit} />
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
