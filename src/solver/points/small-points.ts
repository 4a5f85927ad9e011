import { spend } from "../../algebra/work";

/** In order of simplicity. Each is a ratio of small integers that `simplestNear` recovers. */
const COORDINATES = [0, 1, -1, 2, -2, 1 / 2, -1 / 2, 3, -3, 1 / 3, -1 / 3, 3 / 2, -3 / 2, 4, -4, 2 / 3, -2 / 3, 5, -5];

/**
 * Visits points with small coordinates, simplest first, until `visit` returns true or `count` have been seen.
 * A point's simplicity is the sum of its coordinates' places in the list above.
 */
export function visitSmallPoints(dimension: number, count: number, visit: (x: Float64Array) => boolean): void {
  const x = new Float64Array(dimension);
  let left = count;
  const fill = (i: number, places: number): boolean => {
    spend(2);
    if (places === 0) return visit(x.fill(0, i)) || --left <= 0;
    if (places > (dimension - i) * (COORDINATES.length - 1)) return false;
    for (let place = Math.min(places, COORDINATES.length - 1); place >= 0; place--) {
      x[i] = COORDINATES[place];
      if (fill(i + 1, places - place)) return true;
    }
    return false;
  };
  for (let places = 0; places <= dimension * (COORDINATES.length - 1); places++) {
    if (fill(0, places)) return;
  }
}
