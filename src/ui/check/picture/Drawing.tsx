import { type ReactNode, useId } from "react";
import type { ContourMap } from "../../../explain/picture/contour-map";
import type { Curve } from "../../../explain/picture/curve";
import type { Picture } from "../../../explain/picture/picture";
import type { Interval } from "../../../explain/picture/plane";
import styles from "./Picture.module.css";

const SIDE = 260;
const MARGIN = { left: 38, right: 14, top: 16, bottom: 22 };

type Scale = (value: number) => number;

/** What the layers of a drawing share. */
interface Canvas {
  readonly width: number;
  readonly x: Scale;
  readonly y: Scale;
  /** Hatching tells these regions apart without colour. */
  readonly negative: string;
  readonly excluded: string;
}

function scaleOf({ from, to }: Interval, start: number, end: number): Scale {
  // Far outside the frame only the direction matters, and SVG loses huge coordinates.
  return (value) => start + (end - start) * Math.max(-10, Math.min(10, (value - from) / (to - from)));
}

function tickText(value: number): string {
  const isExtreme = value !== 0 && (Math.abs(value) >= 1e5 || Math.abs(value) < 1e-3);
  return (isExtreme ? value.toExponential() : String(value)).replace("-", "−");
}

export function Drawing({ picture }: { readonly picture: Picture }): ReactNode {
  const id = useId();
  const { drawing, axes, marked } = picture;
  const width = drawing.kind === "map" ? SIDE : 1.35 * SIDE;
  const [x, y] = [scaleOf(picture.x, 0, width), scaleOf(picture.y, SIDE, 0)];
  const canvas = { width, x, y, negative: `url(#${id}negative)`, excluded: `url(#${id}excluded)` };
  const box = [-MARGIN.left, -MARGIN.top, width + MARGIN.left + MARGIN.right, SIDE + MARGIN.top + MARGIN.bottom];
  return (
    <svg
      className={styles.drawing}
      data-kind={drawing.kind}
      viewBox={box.join(" ")}
      role="img"
      aria-label={`${drawing.kind === "map" ? "Contour map" : "Graph"} of f over ${axes.join(" and ")}`}
    >
      <defs>
        <clipPath id={`${id}frame`}>
          <rect width={width} height={SIDE} rx={4} />
        </clipPath>
        {(["negative", "excluded"] as const).map((kind) => (
          <pattern
            key={kind}
            id={id + kind}
            className={styles[kind]}
            width={5}
            height={5}
            patternUnits="userSpaceOnUse"
            patternTransform={`rotate(${kind === "negative" ? 45 : -45})`}
          >
            <rect width={5} height={5} />
            <path d="M2.5 0V5" />
          </pattern>
        ))}
      </defs>
      <g clipPath={`url(#${id}frame)`}>
        {drawing.kind === "map" ? (
          <MapLayers map={drawing} canvas={canvas} />
        ) : (
          <CurveLayers curve={drawing} canvas={canvas} />
        )}
        {drawing.zeros.map(([u, v], i) => (
          <circle key={i} className={styles.zero} cx={x(u)} cy={y(v)} r={drawing.zeros.length > 12 ? 1.8 : 3.5} />
        ))}
        {marked && <path className={styles.marked} d={`M${x(marked[0]) - 4} ${y(marked[1]) - 4}l8 8m0 -8l-8 8`} />}
      </g>
      <rect className={styles.frame} width={width} height={SIDE} rx={4} />
      {picture.x.ticks.map((tick) => (
        <text key={tick} x={x(tick)} y={SIDE + 15} textAnchor="middle">
          {tickText(tick)}
        </text>
      ))}
      {picture.y.ticks.map((tick) => (
        <text key={tick} x={-6} y={y(tick) + 4} textAnchor="end">
          {tickText(tick)}
        </text>
      ))}
      <text className={styles.name} x={width + MARGIN.right} y={SIDE + 4} textAnchor="end">
        {axes[0]}
      </text>
      <text className={styles.name} y={-6}>
        {axes[1] ?? "f"}
      </text>
    </svg>
  );
}

function MapLayers({ map, canvas }: { readonly map: ContourMap; readonly canvas: Canvas }): ReactNode {
  return (
    <g transform={`scale(${SIDE / map.side})`}>
      {map.bands.map(({ level, path }) => (
        <path key={level} className={styles.band} d={path} />
      ))}
      <path className={styles.negativeEdge} d={map.negative} fill={canvas.negative} />
      <path className={styles.excludedEdge} d={map.excluded} fill={canvas.excluded} />
      {map.equalities.map((path, i) => (
        <path key={i} className={styles.equality} d={path} />
      ))}
    </g>
  );
}

function CurveLayers({ curve, canvas }: { readonly curve: Curve; readonly canvas: Canvas }): ReactNode {
  const { x, y, width } = canvas;
  const line = (points: Curve["points"]): string =>
    points.map(([u, v]) => `${x(u).toFixed(1)} ${y(v).toFixed(1)}`).join("L");
  return (
    <>
      {curve.negative.map(({ from, to }) => (
        <path
          key={from}
          fill={canvas.negative}
          d={`M${line([[from, 0], ...curve.points.filter(([u]) => from <= u && u <= to), [to, 0]])}Z`}
        />
      ))}
      <path className={styles.axis} d={`M0 ${y(0)}H${width}`} />
      <path className={styles.curve} d={`M${line(curve.points)}`} />
      {curve.excluded.map(({ from, to }) => (
        <rect key={from} fill={canvas.excluded} x={x(from)} width={x(to) - x(from)} height={SIDE} />
      ))}
    </>
  );
}
