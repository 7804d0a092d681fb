import type { Perspective, Spectrum } from "@/api/schemas";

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

// In percent of the map. A view with no signal on an axis stands in a margin, since 0 would mean "in between".
const ACROSS = { from: 20, to: 94, margin: 7 };
const UP = { from: 75, to: 10, margin: 92 };
const NEAREST = 8;

/** Views are lettered, since claims are numbered. */
export function letterOf(view: Pick<Perspective, "id">, views: readonly Perspective[]): string {
  return String.fromCharCode(65 + views.findIndex(({ id }) => id === view.id));
}

/** The pair of axes on which the most views can be placed. */
export function bestAxes(spectra: readonly Spectrum[]): Axes {
  const known = (axes: Axes) => spectra.flatMap((one) => axes.filter((axis) => one[axis] !== null)).length;
  return AXES.reduce((best, axes) => (known(axes) > known(best) ? axes : best));
}

/** Where each view stands, moved aside just enough that none hides another. */
export function plot(spectra: readonly Spectrum[], [across, up]: Axes): Point[] {
  const along = (value: number | null, { from, to, margin }: typeof ACROSS) =>
    value === null ? margin : from + ((to - from) * (value + 1)) / 2;
  const points: Point[] = [];
  for (const spectrum of spectra) {
    const exact = { x: along(spectrum[across], ACROSS), y: along(spectrum[up], UP) };
    const [side, range] = spectrum[across] === null ? (["y", UP] as const) : (["x", ACROSS] as const);
    const inward = exact[side] > (range.from + range.to) / 2 ? -1 : 1;
    const point = { ...exact };
    const step = side === "y" ? NEAREST * 1.25 : NEAREST;
    const hides = (other: Point) =>
      Math.hypot(other.x - point.x, (other.y - point.y) / 1.25) < NEAREST - 0.01;
    while (points.some(hides)) point[side] += (inward * step) / 4;
    points.push(point);
  }
  return points;
}
