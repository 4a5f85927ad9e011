import { CircleAlert } from "lucide-react";
import { Component, type ReactNode } from "react";
import { Button } from "../components/Button";
import { EmptyState } from "../components/EmptyState";

/** Keeps a broken screen, or one whose script did not load, from blanking the whole page. */
export class ScreenBoundary extends Component<{ readonly children: ReactNode }, { readonly error?: Error }> {
  override state: { readonly error?: Error } = {};

  static getDerivedStateFromError(error: Error): { error: Error } {
    return { error };
  }

  override render(): ReactNode {
    if (this.state.error === undefined) return this.props.children;
    const reload = <Button onClick={() => location.reload()}>Reload</Button>;
    return (
      <EmptyState icon={CircleAlert} title="This screen could not be shown" actions={reload}>
        Your drafts and runs are kept. The cause: {this.state.error.message}
      </EmptyState>
    );
  }
}
