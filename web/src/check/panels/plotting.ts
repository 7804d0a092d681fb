import type { Spectrum } from "@/api/schemas";

export type Axis = keyof Spectrum;
export type Axes = readonly [across: Axis, up: Axis];
export interface Point {
  x: number;
  y: number;
}

export const AXES: readonly [Axes, ...Axes[]] = [
  ["political", "emotional"],
  ["complexity", "emotional"],
  ["political", "complexity"],
];

// In percent of the map's width and height.
const MARGIN = 14;
const INSET = 7;
const NEAREST = { x: 8, y: 10 };

/** The pair of axes on which the most views can be placed. */
export function bestAxes(spectra: readonly Spectrum[]): Axes {
  const known = (axes: Axes) => spectra.flatMap((one) => axes.filter((axis) => one[axis] !== null)).length;
  return AXES.reduce((best, axes) => (known(axes) > known(best) ? axes : best));
}

/** A view with no signal on an axis stands in a margin, since 0 would mean "in between". */
export function margins(spectra: readonly Spectrum[], [across, up]: Axes): Point {
  const on = (axis: Axis) => (spectra.some((spectrum) => spectrum[axis] === null) ? MARGIN : 0);
  return { x: on(across), y: on(up) };
}

/** Where each view stands from the bottom left, moved aside just enough that none hides another. */
export function plot(spectra: readonly Spectrum[], axes: Axes): Point[] {
  const [across, up] = axes;
  const margin = margins(spectra, axes);
  const along = (value: number | null, from: number) =>
    value === null ? from / 2 : from + INSET + ((100 - from - 2 * INSET) * (value + 1)) / 2;
  const points: Point[] = [];
  for (const spectrum of spectra) {
    const point = { x: along(spectrum[across], margin.x), y: along(spectrum[up], margin.y) };
    const side = spectrum[across] === null ? "y" : "x";
    const inward = point[side] > 50 ? -1 : 1;
    const hides = (other: Point) =>
      Math.abs(other.x - point.x) < NEAREST.x && Math.abs(other.y - point.y) < NEAREST.y;
    while (points.some(hides)) point[side] += inward;
    points.push(point);
  }
  return points;
}
