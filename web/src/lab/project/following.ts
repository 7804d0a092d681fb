import { useEventStream } from "@/api/events";
import { refreshSoon } from "@/api/queries";
import { type ResearchProject, type ResearchStep, zResearchStep } from "@/api/schemas";
import { useRef, useState } from "react";
import { isActive, pathsOf } from "../projects";

export interface Progress {
  searches: ResearchStep[];
  /** The work has stopped, until it is resumed. The project's last problem says why. */
  isStalled: boolean;
  isLost: boolean;
}

/** Keeps a project up to date while its team works, and collects what only its events tell. */
export function useProgress(project: ResearchProject): Progress {
  const paths = pathsOf(project.id);
  const live = isActive(project);
  // The project may load as ended before its last steps arrive, and they also change its standing.
  const [wasLive] = useState(live);
  const [searches, setSearches] = useState<ResearchStep[]>([]);
  const [isStalled, setStalled] = useState(false);
  const cycle = useRef(1); // a search does not say which pass it belongs to
  const isLost = useEventStream(
    `${paths[0]}/events`,
    ({ data }) => {
      const step = zResearchStep.parse(data);
      setStalled(step.kind === "stalled");
      cycle.current = step.cycle ?? cycle.current;
      const search = { ...step, cycle: cycle.current };
      if (step.kind === "searched") setSearches((earlier) => [...earlier, search]);
      else if (wasLive) paths.forEach(refreshSoon);
    },
    live,
  );
  return { searches, isStalled: live && isStalled, isLost };
}
