import { usePolling } from "@/api/queries";
import type { Project } from "@/api/schemas";
import { useFormats } from "@/i18n/formats";
import { Badge } from "@/ui/Badge";
import { Lock } from "lucide-react";
import { useLabNames } from "../names";
import { GradeBadge, ProjectLink, StateBadge } from "../parts";
import { COMMISSIONS, isActive } from "../projects";
import { DeleteReport } from "./DeleteReport";

export function ReportList({ projects }: { projects: Project[] }) {
  const formats = useFormats();
  usePolling(COMMISSIONS, projects.some(isActive));
  return (
    <ul className="listing ruled">
      {projects.map((project) => (
        <li key={project.id}>
          <div className="stack tight">
            <p className="headline">
              <ProjectLink id={project.id} title={project.title} />
            </p>
            <p className="row muted small">
              <time dateTime={project.created_at}>{formats.time(project.created_at)}</time>
              <Outcome project={project} />
              <GradeBadge grade={project.grade} />
            </p>
          </div>
          {!project.public && <DeleteReport id={project.id} title={project.title} />}
        </li>
      ))}
    </ul>
  );
}

function Outcome({ project }: { project: Project }) {
  const names = useLabNames();
  if (isActive(project)) return <StateBadge status={project.status} />;
  if (project.status === "abandoned") return <Badge tone="warn">{names.noReport}</Badge>;
  return project.public ? (
    <Badge tone="good">{names.onPlaza}</Badge>
  ) : (
    <Badge icon={Lock}>{names.private}</Badge>
  );
}
