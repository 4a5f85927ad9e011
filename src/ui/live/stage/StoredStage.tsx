import { RotateCcw, SearchX } from "lucide-react";
import type { ReactNode } from "react";
import { LinkButton } from "../../components/Button";
import { EmptyState, Loading } from "../../components/EmptyState";
import { hrefTo } from "../../route";
import { useEpisode } from "../../storage/episodes";
import { Column } from "./Column";
import { GoOn } from "./GoOn";
import { Stage } from "./Stage";
import styles from "./Stage.module.css";

/** A match as storage has it: after a reload, by the Back button, or while another tab plays it. */
export function StoredStage({
  run,
  positions,
}: {
  readonly run: string;
  readonly positions: readonly number[];
}): ReactNode {
  const { data: first } = useEpisode(run, positions[0]);
  const again = first?.target && (
    <LinkButton icon={RotateCcw} href={hrefTo("live", { problem: JSON.stringify(first.target) })}>
      Play this problem
    </LinkButton>
  );
  return (
    <Stage target={first?.target} actions={again}>
      {positions.map((position) => (
        <StoredColumn key={position} run={run} position={position} />
      ))}
    </Stage>
  );
}

function StoredColumn({ run, position }: { readonly run: string; readonly position: number }): ReactNode {
  const { data: episode, error } = useEpisode(run, position);
  if (episode === undefined && error === null) return <Loading />;
  if (!episode) return <MissingEpisode error={error} />;
  const foot = (
    <div className={styles.notices}>
      <GoOn episode={episode} run={run} position={position} />
    </div>
  );
  return <Column episode={episode} run={run} position={position} foot={foot} />;
}

export function MissingEpisode({ error }: { readonly error: Error | null }): ReactNode {
  return (
    <EmptyState icon={SearchX} title="This episode is not here">
      {error?.message ?? "Its run was deleted, or is stored elsewhere."}
    </EmptyState>
  );
}
