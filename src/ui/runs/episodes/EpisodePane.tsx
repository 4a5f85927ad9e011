import { ArrowLeft, ChevronDown, ChevronUp, Columns2, FileQuestion, Keyboard, Link } from "lucide-react";
import { type ReactNode, useState } from "react";
import { columnOf } from "../../../runs/columns";
import { Button, LinkButton } from "../../components/Button";
import { EmptyState } from "../../components/EmptyState";
import { copyText } from "../../components/transfer";
import { useKeys } from "../../components/useKeys";
import { updateRoute } from "../../route";
import type { RunIndex } from "../../storage/summaries";
import { runHref } from "../parts/links";
import { KeysDialog } from "./KeysDialog";
import { Notes } from "./Notes";
import styles from "./Panes.module.css";
import { Stages } from "./Stages";
import { EpisodeHeading } from "./StoredEpisode";
import { type Browsing, openEpisode } from "./useBrowsing";

interface EpisodePaneProps {
  readonly index: RunIndex;
  readonly position: number;
  readonly step: number | undefined;
  readonly browsing: Browsing;
}

export function EpisodePane({ index: { run, summaries }, position, step, browsing }: EpisodePaneProps): ReactNode {
  const [showsKeys, setShowsKeys] = useState(false);
  useKeys({ "?": () => setShowsKeys(true) });

  const summary = summaries.at(position);
  if (summary === undefined) {
    const back = <Button onClick={() => openEpisode(undefined)}>Back to the list</Button>;
    return <EmptyState icon={FileQuestion} title="The run has no such episode" actions={back} />;
  }
  const { codes } = columnOf(summaries, "problem");
  const hasSiblings =
    summary.outcome !== "ungraded" && codes.indexOf(codes[position]) !== codes.lastIndexOf(codes[position]);
  const copyLink = (): void => {
    updateRoute({ episode: position }, { replace: true });
    copyText(location.href, "Link");
  };
  return (
    <>
      <EpisodeHeading title={summary.id} summary={summary}>
        <Button
          className={styles.wideOnly}
          variant="quiet"
          icon={Keyboard}
          label="Keys"
          onClick={() => setShowsKeys(true)}
        />
        {hasSiblings && (
          <LinkButton
            variant="quiet"
            icon={Columns2}
            label="All rollouts of this problem"
            href={runHref(run.id, { view: "problems", episode: position })}
          />
        )}
        <Button variant="quiet" icon={Link} label="Copy a link to this step" onClick={copyLink} />
        <BrowseButtons browsing={browsing} />
      </EpisodeHeading>
      <Stages run={run.id} position={position} step={step} next={browsing.next} />
      <Notes key={position} run={run.id} position={position} imported={summary} />
      {showsKeys && <KeysDialog onClose={() => setShowsKeys(false)} />}
    </>
  );
}

export function BrowseButtons({ browsing: { previous, next } }: { readonly browsing: Browsing }): ReactNode {
  return (
    <>
      <Button
        variant="quiet"
        icon={ChevronUp}
        label="Previous episode"
        disabled={previous === undefined}
        onClick={() => openEpisode(previous)}
      />
      <Button
        variant="quiet"
        icon={ChevronDown}
        label="Next episode"
        disabled={next === undefined}
        onClick={() => openEpisode(next)}
      />
      <Button className={styles.narrowOnly} variant="quiet" icon={ArrowLeft} onClick={() => openEpisode(undefined)}>
        List
      </Button>
    </>
  );
}
