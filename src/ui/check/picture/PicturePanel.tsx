import { ZoomIn, ZoomOut } from "lucide-react";
import { type ReactNode, useState } from "react";
import type { Picture, View } from "../../../explain/picture/picture";
import type { ClaimSource } from "../../../proving/claim";
import { Button } from "../../components/Button";
import { Select } from "../../components/Field";
import { Panel } from "../../components/Panel";
import { Tex } from "../../components/Tex";
import { useJob } from "../../engine";
import { Drawing } from "./Drawing";
import styles from "./Picture.module.css";

interface Props {
  readonly claim: ClaimSource | undefined;
  /** A counterexample to mark. */
  readonly through: View["through"];
}

const MOST_ZOOM = 8;

export function PicturePanel({ claim, through }: Props): ReactNode {
  // Choices made for one polynomial mean nothing for the next.
  const [chosen, setChosen] = useState<{ readonly f?: string; readonly view: View }>({ view: {} });
  const view = chosen.f === claim?.polynomial ? chosen.view : {};
  const choose = (change: View): void => setChosen({ f: claim?.polynomial, view: { ...view, ...change } });
  const { data, error, isPlaceholderData } = useJob("picture", claim && [claim, { ...view, through }], {
    keepPrevious: true,
  });
  const picture = claim === undefined || data === undefined || "none" in data ? undefined : data;
  const zoom = view.zoom ?? 0;

  const zoomButtons = (
    <>
      <Button
        variant="quiet"
        icon={ZoomOut}
        label="Zoom out"
        disabled={!picture || zoom >= MOST_ZOOM}
        onClick={() => choose({ zoom: zoom + 1 })}
      />
      <Button
        variant="quiet"
        icon={ZoomIn}
        label="Zoom in"
        disabled={!picture || zoom <= -MOST_ZOOM}
        onClick={() => choose({ zoom: zoom - 1 })}
      />
    </>
  );
  const reason =
    claim === undefined
      ? "The picture appears once the claim can be read."
      : data && "none" in data
        ? data.none
        : error?.message;
  return (
    <Panel title="Picture" actions={zoomButtons}>
      {picture === undefined ? (
        <p className={styles.none}>{reason}</p>
      ) : (
        <div className={styles.layout} aria-busy={isPlaceholderData}>
          <Drawing picture={picture} />
          <div className={styles.side}>
            <Legend picture={picture} />
            {picture.variables.length > 2 && <Slice picture={picture} view={view} choose={choose} />}
            {picture.determined.length > 0 && (
              <p>
                <Tex latex={picture.determined.map(({ latex }) => latex).join(", ")} /> follows from the given equality.
              </p>
            )}
          </div>
        </div>
      )}
    </Panel>
  );
}

function Legend({ picture: { drawing, marked } }: { readonly picture: Picture }): ReactNode {
  const isMap = drawing.kind === "map";
  const levels = isMap ? drawing.bands.map(({ level }) => level) : [];
  const number = (value: number): string =>
    value.toLocaleString("en-US", { notation: value >= 1e6 || value < 1e-3 ? "scientific" : "standard" });
  const entries = [
    [
      "levels",
      levels.length > 0,
      `Stronger colour is larger f; contours from ${number(levels[0] ?? 0)} to ${number(levels.at(-1) ?? 0)}`,
    ],
    ["zero", drawing.zeros.length > 0, "Zeros of f"],
    ["negative", drawing.negative.length > 0, "f is negative"],
    ["excluded", drawing.excluded.length > 0, "Outside the assumptions"],
    ["equality", isMap && drawing.equalities.length > 0, "Where an equality holds"],
    ["marked", marked !== undefined, "Counterexample"],
  ] as const;
  return (
    <ul className={styles.legend}>
      {entries.map(
        ([key, isShown, text]) =>
          isShown && (
            <li key={key}>
              <span className={styles.swatch} data-key={key} />
              {text}
            </li>
          ),
      )}
    </ul>
  );
}

interface SliceProps {
  readonly picture: Picture;
  readonly view: View;
  readonly choose: (change: View) => void;
}

function Slice({ picture: { variables, axes, fixed }, view, choose }: SliceProps): ReactNode {
  const options = variables.map(({ text }) => ({ value: text, label: text }));
  const chooseAxis = (i: number, name: string): void =>
    choose({ axes: axes.includes(name) ? axes.toReversed() : axes.with(i, name) });
  return (
    <div className={styles.slice}>
      <div className={styles.axes}>
        Slice along
        <Select
          aria-label="Horizontal axis"
          value={axes[0]}
          options={options}
          onChange={(name) => chooseAxis(0, name)}
        />
        <Select aria-label="Vertical axis" value={axes[1]} options={options} onChange={(name) => chooseAxis(1, name)} />
      </div>
      {variables
        .filter(({ text }) => Object.hasOwn(fixed, text))
        .map(({ text, latex }) => {
          const value = view.fixed?.[text] ?? fixed[text];
          return (
            <div key={text} className={styles.slider}>
              <Tex latex={`${latex} = ${Number(value.toPrecision(3))}`} />
              <input
                type="range"
                aria-label={`Value of ${text}`}
                min={-3}
                max={3}
                step={0.05}
                value={value}
                onChange={(event) => choose({ fixed: { ...view.fixed, [text]: event.target.valueAsNumber } })}
              />
            </div>
          );
        })}
    </div>
  );
}
