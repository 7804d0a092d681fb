import type { ResearchProject, ResearchStep, Round } from "@/api/schemas";
import { useFormats } from "@/i18n/formats";
import { languageOf } from "@/ui/text";
import { Search } from "lucide-react";
import { useLabNames } from "../names";
import { CitizenLink, Portrait } from "../parts";
import { isActive, ROLES } from "../projects";
import { useWords } from "./messages";
import { outputOf, RoundDetails } from "./RoundDetails";

interface Props {
  project: ResearchProject;
  searches: ResearchStep[];
  isStalled: boolean;
}

/** The rounds as the team's conversation, which grows as they work. */
export function Transcript({ project, searches, isStalled }: Props) {
  const words = useWords();
  const cycles = [...new Set(project.rounds.map(({ cycle }) => cycle))];
  return (
    <div className="transcript stack loose" role="log" aria-label={words.work}>
      {cycles.map((cycle) => (
        <section key={cycle} className="stack">
          {cycles.length > 1 && <h2 className="kicker">{words.pass(cycle)}</h2>}
          <ol className="turns">
            {project.rounds
              .filter((round) => round.cycle === cycle)
              .map((round) => (
                <Turn
                  key={round.number}
                  {...{ project, round, isStalled }}
                  searches={round.number === 1 ? searches.filter((it) => it.cycle === cycle) : []}
                />
              ))}
          </ol>
        </section>
      ))}
    </div>
  );
}

function Turn({ project, round, searches, isStalled }: Props & { round: Round }) {
  const words = useWords();
  const names = useLabNames();
  const formats = useFormats();
  const member = project.members.find(({ citizen_id }) => citizen_id === round.citizen_id);
  const { summary, dialogue } = outputOf(round);
  const isOpen = isActive(project) && !isStalled && round.status !== "failed";
  const waiting = round.status === "pending" ? words.assigned : words.working;
  if (!member) return null;
  return (
    <li data-status={isOpen ? round.status : undefined}>
      <Portrait job={member.job} />
      <div className="stack tight">
        <p className="small">
          <strong>
            <CitizenLink id={member.citizen_id} name={member.name} />
          </strong>{" "}
          <span className="muted">
            {names.roles[member.role]} · {names.rounds[round.type]}
            {member.role !== ROLES[round.number - 1] && `, ${words.standIn}`}
          </span>
        </p>
        {dialogue && (
          <p className="reading" lang={languageOf(dialogue)}>
            “{dialogue}”
          </p>
        )}
        <Searches searches={searches} />
        {round.status === "completed" ? (
          <p className="muted small">
            {summary}{" "}
            {round.quality !== null &&
              project.category !== "creative" &&
              words.quality(formats.percent(round.quality))}
          </p>
        ) : (
          <p className="muted">{isOpen ? waiting : words.unfinished}</p>
        )}
        <RoundDetails round={round} />
      </div>
    </li>
  );
}

function Searches({ searches }: { searches: ResearchStep[] }) {
  const words = useWords();
  if (!searches.length) return null;
  return (
    <ul className="searches muted small">
      {searches.map(({ query, found }, index) => (
        <li key={index}>
          <Search />
          <span>
            {words.searched(query ?? "")} · {words.found(found ?? 0)}
          </span>
        </li>
      ))}
    </ul>
  );
}
