import type { ResearchProject } from "@/api/schemas";
import { useFormats } from "@/i18n/formats";
import type { ReactNode } from "react";
import { useLabNames } from "../names";
import { Person } from "../parts";
import { ROLES } from "../projects";
import { RailPart } from "../RailPart";
import { useWords } from "./messages";

export function Team({ project, children }: { project: ResearchProject; children?: ReactNode }) {
  const words = useWords();
  const names = useLabNames();
  const formats = useFormats();
  const members = project.members.toSorted(
    (one, other) => ROLES.indexOf(one.role) - ROLES.indexOf(other.role),
  );
  if (!members.length || project.status === "recruiting") return null;
  return (
    <RailPart title={words.team} aside={words.share}>
      <ul className="team stack">
        {members.map(({ citizen_id, name, job, role, status, contribution_pct }, index) => (
          <li key={index} className="row spread">
            <Person id={citizen_id} {...{ name, job }}>
              {names.roles[role]}
            </Person>
            <span className="aside">
              {status === "withdrawn" ? words.left : formats.percent(contribution_pct / 100)}
            </span>
          </li>
        ))}
      </ul>
      {children}
    </RailPart>
  );
}
