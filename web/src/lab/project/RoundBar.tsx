import { type ResearchProject, zRound } from "@/api/schemas";
import { Meter } from "@/ui/Badge";
import { Check, CircleAlert, Clock, LoaderCircle } from "lucide-react";
import { useLabNames } from "../names";
import { useWords } from "./messages";

const LOOKS = {
  waiting: { tone: "neutral", done: 0, icon: null },
  pending: { tone: "accent", done: 0, icon: <Clock /> },
  in_progress: { tone: "accent", done: 50, icon: <LoaderCircle className="spin" /> },
  completed: { tone: "good", done: 100, icon: <Check /> },
  failed: { tone: "bad", done: 100, icon: <CircleAlert /> },
} as const;

/** How far the five rounds of the latest pass have come. */
export function RoundBar({ project, isStalled }: { project: ResearchProject; isStalled: boolean }) {
  const words = useWords();
  const names = useLabNames();
  return (
    <ol className="round-bar" aria-label={words.rounds}>
      {zRound.shape.type.options.map((type) => {
        const round = project.rounds.findLast((it) => it.type === type && it.cycle === project.cycle);
        const status =
          round && isStalled && round.status !== "completed" ? "failed" : (round?.status ?? "waiting");
        const { tone, done, icon } = LOOKS[status];
        return (
          <li key={type} data-tone={tone}>
            <Meter label={names.rounds[type]} value={done} tone={tone} />
            <strong>{names.rounds[type]}</strong>
            <span>
              {icon} {words.statuses[status]}
            </span>
          </li>
        );
      })}
    </ol>
  );
}
