import { ticks } from "d3-array";
import type { Polynomial } from "../../algebra/polynomial";
import * as P from "../../algebra/polynomial";
import * as Q from "../../algebra/rational";
import { coefficientsIn } from "../../algebra/substitution";
import { freeVariables, isAtom, substitute } from "../../kernel/atoms";
import { EQ, NE } from "../../kernel/signs";
import type { Claim } from "../../proving/certificate/cone-proof";
import { type ClaimSource, readClaim } from "../../proving/claim";
import { variableLatex } from "../../syntax/print/latex";
import type { Shown } from "../shown";
import { type ContourMap, contourMapOf } from "./contour-map";
import { type Curve, curveOf, landmarksOf } from "./curve";
import { frameOf } from "./frame";
import { type Interval, surfaceOf } from "./plane";

/** What the user has chosen. Everything has a default. */
export interface View {
  readonly axes?: readonly string[];
  readonly fixed?: Readonly<Record<string, number>>;
  /** Each step doubles the width shown. */
  readonly zoom?: number;
  /** A point to mark and to slice through. */
  readonly through?: Readonly<Record<string, number>>;
}

export interface Axis extends Interval {
  readonly ticks: readonly number[];
}

export interface Picture {
  /** Those that can be an axis: every variable that no linear equality determines. */
  readonly variables: readonly Shown[];
  readonly axes: readonly string[];
  readonly fixed: Readonly<Record<string, number>>;
  /** Variables that follow from the others by an equality. */
  readonly determined: readonly Shown[];
  readonly x: Axis;
  readonly y: Axis;
  readonly drawing: Curve | ContourMap;
  readonly marked?: readonly [number, number];
}

/** Every pixel evaluates every term. */
const MOST_TERMS = 600;
const MOST_DEGREE = 100;

/** A curve for one variable, a contour map for two, and a slice for more; or why there is none. */
export function pictureOf(source: ClaimSource, view: View): Picture | { readonly none: string } {
  const reading = readClaim(source);
  if (!reading.ok) return { none: "The picture appears once the claim can be read." };
  const { f: gap, hypotheses, statement } = reading.value;
  const having = (test: (signs: number) => boolean): Polynomial[] =>
    hypotheses.flatMap(({ polynomial, signs }) => (test(signs) ? polynomial : []));
  const whole = {
    f: gap,
    constraints: having((signs) => signs !== EQ && signs !== NE),
    equalities: having((signs) => signs === EQ),
  };
  const isTooLarge = ({ f }: Claim): boolean => f.terms.length > MOST_TERMS || P.degree(f) > MOST_DEGREE;
  const tooLarge = { none: `Pictures are drawn up to ${MOST_TERMS} terms and degree ${MOST_DEGREE}.` };
  if (isTooLarge(whole)) return tooLarge;
  const { claim, determined } = withoutLinearEqualities(whole);
  if (isTooLarge(claim)) return tooLarge;
  const used = freeVariables([claim.f, ...claim.constraints, ...claim.equalities]);
  const names = [...new Set([...statement.variables, ...used])].filter((name) => used.includes(name));
  if (names.length === 0) return { none: "A constant has no picture." };

  const axes = [...new Set([...(view.axes ?? []).filter((name) => names.includes(name)), ...names])].slice(0, 2);
  const frame = frameOf(claim, names);
  const fixed = Object.fromEntries(
    names
      .filter((name) => !axes.includes(name))
      .map((name) => [name, view.fixed?.[name] ?? view.through?.[name] ?? frame.lowest?.[name] ?? 1]),
  );
  const [f, ...constraints] = [claim.f, ...claim.constraints].map((p) => surfaceOf(p, axes, fixed));
  const landmarks = axes.length === 1 && constraints.length === 0 ? landmarksOf(f) : [];
  const [x, y = x] = axes.map((name) =>
    windowFor(frame.intervals[name], [view.through?.[name], ...landmarks], view.zoom),
  );
  const equalities = claim.equalities.map((h) => surfaceOf(h, axes, fixed));
  if (
    [x.from, x.to].some((u) => f.magnitude(u, y.to) + f.magnitude(u, y.from) === Infinity) ||
    !claim.f.terms.every(({ coefficient }) => Number.isFinite(Q.toNumber(coefficient)))
  ) {
    return { none: "The values here are too large to draw." };
  }
  const drawing =
    axes.length === 1 ? curveOf(f, constraints, x, frame.least) : contourMapOf(f, constraints, equalities, x, y);

  const { through } = view;
  const isInSlice =
    through !== undefined && Object.entries(fixed).every(([name, value]) => (through[name] ?? value) === value);
  const u = through?.[axes[0]] ?? 0;
  const show = (name: string): Shown => ({ text: name, latex: variableLatex(name) });
  const axis = (interval: Interval): Axis => ({ ...interval, ticks: ticks(interval.from, interval.to, 5) });
  return {
    variables: names.map(show),
    determined: determined.map(show),
    axes,
    fixed,
    x: axis(x),
    y: axis(drawing.kind === "curve" ? drawing.y : y),
    drawing,
    marked: isInSlice ? [u, axes.length === 1 ? f.value(u, 0) : (through[axes[1]] ?? 0)] : undefined,
  };
}

/** On a + b + c = 1, a slice at fixed c would show the feasible set as a line; solving for c shows all of it. */
function withoutLinearEqualities(claim: Claim, determined: string[] = []): { claim: Claim; determined: string[] } {
  const h = claim.equalities.find((equality) => P.degree(equality) === 1 && !equality.variables.some(isAtom));
  if (h === undefined || freeVariables([claim.f, h]).length === 1) return { claim, determined };
  const name = h.variables[h.variables.length - 1];
  const slope = coefficientsIn(h, name)[0].coefficient.terms[0].coefficient;
  const images = new Map([[name, P.subtract(P.variable(name), P.scale(h, Q.divide(Q.ONE, slope)))]]);
  const reduce = (p: Polynomial): Polynomial => substitute(p, images);
  const equalities = claim.equalities.filter((other) => other !== h).map(reduce);
  return withoutLinearEqualities({ f: reduce(claim.f), constraints: claim.constraints.map(reduce), equalities }, [
    ...determined,
    name,
  ]);
}

/** The frame, widened to take in the marks, with a margin. */
function windowFor(frame: Interval, marks: readonly (number | undefined)[], zoom = 0): Interval {
  const all = [frame.from, frame.to, ...marks.filter((mark) => mark !== undefined)];
  const [from, to] = [Math.min(...all), Math.max(...all)];
  const reach = ((to - from) / 2) * 1.2 * 2 ** zoom;
  return { from: (from + to) / 2 - reach, to: (from + to) / 2 + reach };
}
