import type { Perspective } from "@/api/schemas";
import { useFormats } from "@/i18n/formats";
import { Choices } from "@/ui/forms";
import { useState } from "react";
import { goTo } from "../result/context";
import { useWords } from "./messages";
import { AXES, type Axis, bestAxes, margins, plot } from "./plotting";

export function ViewMap({ views }: { views: Perspective[] }) {
  const words = useWords();
  const formats = useFormats();
  const spectra = views.map(({ spectrum }) => spectrum);
  const [chosen, setChosen] = useState<number>();
  const axes = AXES[chosen ?? -1] ?? bestAxes(spectra);
  const [across, up] = [words.axes[axes[0]], words.axes[axes[1]]];
  const points = plot(spectra, axes);
  const margin = margins(spectra, axes);
  const reading = (view: Perspective, axis: Axis) => {
    const value = view.spectrum[axis];
    return `${words.axes[axis].name} ${value === null ? words.noSignal : formats.signed(value)}`;
  };
  return (
    <div className="map-frame stack">
      <div className="view-map" role="group" aria-label={words.map}>
        <div className="view-plot" style={{ inset: `0 0 ${margin.y}% ${margin.x}%` }}>
          <span className="top">{up.high}</span>
          <span className="bottom">{up.low}</span>
          <span className="left">{across.low}</span>
          <span className="right">{across.high}</span>
        </div>
        {margin.x > 0 && <span className="margin-across">{`${across.name}: ${words.noSignal}`}</span>}
        {margin.y > 0 && <span className="margin-up">{`${up.name}: ${words.noSignal}`}</span>}
        {views.map((view, index) => {
          const label = [words.view(view.id), view.frame, ...axes.map((axis) => reading(view, axis))].join(
            ", ",
          );
          return (
            <button
              key={view.id}
              type="button"
              className="view-dot"
              data-stance={view.stance}
              style={{ left: `${points[index]?.x ?? 0}%`, bottom: `${points[index]?.y ?? 0}%` }}
              aria-label={label}
              title={label}
              onClick={() => goTo(`view-${view.id}`, "center")}
            >
              {view.id}
            </button>
          );
        })}
      </div>
      <p className="row muted small">
        {Object.entries(words.stances).map(([stance, name]) => (
          <span key={stance}>
            <span className="view-dot key" data-stance={stance} /> {name}
          </span>
        ))}
      </p>
      <Choices
        label={words.axesLabel}
        options={AXES.map((pair, value) => ({
          value,
          label: pair.map((axis) => words.axes[axis].name).join(" · "),
        }))}
        value={AXES.indexOf(axes)}
        onChange={setChosen}
      />
      <p className="muted small">{words.mapCaveat}</p>
    </div>
  );
}
