import type { ReactNode } from "react";
import { Button } from "../../components/Button";
import { Notice } from "../../components/Notice";
import styles from "./Setup.module.css";

export type Obstacle = "static-host" | "no-token" | "down" | "viewer";

/** Says how to reach a model from a page that can't. */
export function NoAccess({
  obstacle,
  onRetry,
}: {
  readonly obstacle: Obstacle;
  readonly onRetry: () => void;
}): ReactNode {
  const retry = <Button onClick={onRetry}>Try again</Button>;
  switch (obstacle) {
    case "static-host":
      return (
        <Notice>
          This copy of Squarely has no server behind it, so only the other three players work here. To play a model,
          install Squarely on your machine and start it with your endpoint:
          <pre className={styles.command}>squarely --base-url http://127.0.0.1:8000/v1 --model NAME</pre>
        </Notice>
      );
    case "no-token":
      return (
        <Notice tone="warning" actions={retry}>
          To reach a model, open the link that <code>squarely serve</code> printed. Each start prints a new one.
        </Notice>
      );
    case "down":
      return (
        <Notice tone="warning" actions={retry}>
          <code>squarely serve</code> is not answering. Start it again, and open the link that it prints.
        </Notice>
      );
    case "viewer":
      return <Notice>The person who shares this page has shared no model. The other three players work.</Notice>;
  }
}
