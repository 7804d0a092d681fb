import "./standing.css";
import type { ProjectStanding, ReportVotes, ResearchProject } from "@/api/schemas";
import { useFormats } from "@/i18n/formats";
import { FileDispute } from "../disputes/FileDispute";
import { useLabNames } from "../names";
import { CitizenLink, Tally } from "../parts";
import { Ballot } from "../plaza/Ballot";
import { RailPart } from "../RailPart";
import { useWords } from "./messages";

/** How the plaza took a report, and what its reader can do there. */
export function Reception({ project, votes }: { project: ResearchProject; votes: ReportVotes }) {
  const words = useWords();
  const formats = useFormats();
  const figures = [
    [votes.grade ? words.score : words.scoreSoFar, formats.number(votes.score).replace("-", "−")],
    [words.grade, votes.grade],
    [words.citations, votes.citations],
  ] as const;
  return (
    <RailPart title={words.onPlaza} aside={<FileDispute project={project} />}>
      <Tally figures={figures.filter(([, figure]) => figure)} />
      <Ballot projectId={project.id} votes={votes} />
    </RailPart>
  );
}

export function Pay({ standing }: { standing: ProjectStanding }) {
  const words = useWords();
  const names = useLabNames();
  const paid = standing.pay.filter(({ total }) => total > 0);
  if (!paid.length) return null;
  return (
    <RailPart title={words.pay} aside={names.coins(paid.reduce((sum, { total }) => sum + total, 0))}>
      <ul className="pay stack small">
        {paid.map(({ citizen_id, name, total, payments }) => (
          <li key={citizen_id}>
            <strong>
              <CitizenLink id={citizen_id} name={name} />
              <span>{total}</span>
            </strong>
            {payments.map(({ reason, label, amount }) => (
              <p key={reason} className="muted">
                {label}
                {payments.length > 1 && <span>{amount}</span>}
              </p>
            ))}
          </li>
        ))}
      </ul>
    </RailPart>
  );
}
