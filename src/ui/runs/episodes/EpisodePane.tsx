import { ArrowLeft, ChevronDown, ChevronUp, Columns2, FileQuestion, Keyboard, Link } from "lucide-react";
import { type ReactNode, useMemo, useState } from "react";
import { columnOf } from "../../../runs/columns";
import { anchorKey } from "../../../runs/store/notes";
import { Button, LinkButton } from "../../components/Button";
import { EmptyState } from "../../components/EmptyState";
import { copyText } from "../../components/transfer";
import { useKeys } from "../../components/useKeys";
import { currentRoute, hrefTo, updateRoute } from "../../route";
import { useRuns } from "../../storage/runs";
import type { RunIndex } from "../../storage/summaries";
import { episodeParameter } from "../parts/episode-link";
import { runHref, sharedId } from "../parts/links";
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

export function EpisodePane({ index, position, step, browsing }: EpisodePaneProps): ReactNode {
  const { run, summaries, table } = index;
  const [showsKeys, setShowsKeys] = useState(false);
  useKeys({ "?": () => setShowsKeys(true) });

  const summary = summaries.at(position);
  // A live episode grows, so only its position stays the same.
  const anchor = useMemo(
    () => (summary === undefined || run.origin === "live" ? { position } : table.anchorAt(position)),
    [summary, run.origin, table, position],
  );
  const others =
    useRuns().data?.filter(({ id, mark }) => id !== run.id && mark !== undefined && mark === run.mark) ?? [];
  if (summary === undefined) {
    const actions = (
      <>
        <Button onClick={() => openEpisode(undefined)}>Back to the list</Button>
        {others.map(({ id, name }) => (
          <Button key={id} onClick={() => updateRoute({ run: id })}>
            Look in {name}
          </Button>
        ))}
      </>
    );
    const title = run.state === "importing" ? "This episode has not been read yet" : "The run has no such episode";
    return <EmptyState icon={FileQuestion} title={title} actions={actions} />;
  }
  const { codes } = columnOf(summaries, "problem");
  const hasSiblings =
    summary.outcome !== "ungraded" && codes.indexOf(codes[position]) !== codes.lastIndexOf(codes[position]);
  // With no episode in the URL, the list's first is shown, and a search or an audit may put another there.
  const pin = (): void => updateRoute({ episode: episodeParameter(index, position) }, { replace: true });
  const copyLink = (): void => {
    pin();
    copyText(new URL(hrefTo("runs", { run: sharedId(run) }, currentRoute().params), location.href).href, "Link");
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
      <Notes key={anchorKey(anchor)} run={run.id} anchor={anchor} summary={summary} onFocus={pin} />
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
