import { expect, test } from "vitest";
import { AXES, bestAxes, margins, plot } from "./plotting";

const VALUES = [null, -1, 0, 1];

test("five views on one spot all stay visible, on the map, and on their own side of the margins", () => {
  for (const political of VALUES) {
    for (const emotional of VALUES) {
      const spectra = Array.from({ length: 5 }, () => ({ political, emotional, complexity: null }));
      const points = plot(spectra, AXES[0]);
      const margin = margins(spectra, AXES[0]);
      points.forEach(({ x, y }, index) => {
        expect(Math.min(x, y, 100 - x, 100 - y)).toBeGreaterThan(0);
        expect(x < margin.x).toBe(political === null);
        if (political !== null) expect(y < margin.y).toBe(emotional === null);
        for (const other of points.slice(0, index))
          expect(Math.hypot(x - other.x, y - other.y)).toBeGreaterThan(7);
      });
    }
  }
});

test("the map opens on the axes that have a signal", () => {
  expect(bestAxes([{ political: null, emotional: 0.2, complexity: 0 }])).toEqual(["complexity", "emotional"]);
});
