import { useMutation } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { create } from "zustand";
import type { ProfileView } from "../../../server/proxy";
import { Button } from "../../components/Button";
import { Field, Input } from "../../components/Field";
import { Notice } from "../../components/Notice";
import { addEndpoint } from "../connection/proxy";
import { useChoices } from "../parts/choices";
import styles from "./Setup.module.css";

interface EndpointFormProps {
  readonly onAdded: (profile: ProfileView) => void;
  readonly onCancel?: () => void;
}

/** It outlasts a visit to another screen, but is never stored: a URL that was pasted may hold a key. */
const useTypedUrl = create<{ readonly url?: string }>(() => ({}));

/** It has no field for a key, and only a URL that the server accepted is remembered. */
export function EndpointForm({ onAdded, onCancel }: EndpointFormProps): ReactNode {
  const lastBaseUrl = useChoices((choices) => choices.lastBaseUrl);
  const baseUrl = useTypedUrl(({ url }) => url) ?? lastBaseUrl;
  const adding = useMutation({
    mutationFn: addEndpoint,
    onSuccess(profile) {
      useChoices.setState({ lastBaseUrl: profile.baseUrl ?? "" });
      useTypedUrl.setState({ url: undefined });
      onAdded(profile);
    },
  });
  return (
    <form
      className={styles.stack}
      onSubmit={(event) => {
        event.preventDefault();
        adding.mutate(baseUrl);
      }}
    >
      <div className={styles.row}>
        <Field label="Base URL of an OpenAI-compatible server">
          <Input
            code
            required
            placeholder="http://127.0.0.1:8000/v1"
            value={baseUrl}
            onChange={(event) => useTypedUrl.setState({ url: event.target.value })}
          />
        </Field>
        <Button type="submit" disabled={adding.isPending}>
          Add endpoint
        </Button>
        {onCancel && (
          <Button variant="quiet" onClick={onCancel}>
            Cancel
          </Button>
        )}
      </div>
      {adding.error && <Notice tone="danger">{adding.error.message}</Notice>}
      <p className={styles.note}>
        Keys stay out of the browser. If the server needs one, start Squarely with <code>--base-url</code> and{" "}
        <code>--key-env</code>, which names the variable that holds it.
      </p>
    </form>
  );
}
