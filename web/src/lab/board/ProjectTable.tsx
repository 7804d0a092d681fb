import { usePaged } from "@/api/queries";
import { type Project, zPageListedProject } from "@/api/schemas";
import { useFormats } from "@/i18n/formats";
import { Badge } from "@/ui/Badge";
import { Empty } from "@/ui/states";
import { Table } from "@/ui/Table";
import { FolderOpen } from "lucide-react";
import { withQuery } from "../filters";
import { useLabNames } from "../names";
import { Paged } from "../Paged";
import { GradeBadge, ProjectLink, StateBadge } from "../parts";
import { PROJECTS } from "../projects";
import { useWords } from "./messages";

export function ProjectTable({ filter, empty }: { filter: Record<string, string>; empty: string }) {
  const words = useWords();
  const names = useLabNames();
  const formats = useFormats();
  const query = usePaged(withQuery(PROJECTS, { ...filter, limit: 15 }), zPageListedProject);
  return (
    <Paged query={query} empty={<Empty icon={FolderOpen} title={empty} />}>
      {(projects) => (
        <Table
          caption={names.pages.projects}
          rows={projects}
          rowKey={({ id }) => id}
          columns={[
            {
              heading: words.project,
              cell: ({ id, title, category, published_at, created_at, sponsor, public: isPublic }) => (
                <>
                  <ProjectLink {...{ id, title }} />
                  <p className="aside">
                    {[
                      names.categories[category],
                      formats.date(published_at ?? created_at),
                      sponsor && names.sponsoredBy(sponsor.name),
                      !isPublic && names.private,
                    ]
                      .filter(Boolean)
                      .join(" · ")}
                  </p>
                </>
              ),
            },
            {
              heading: words.score,
              end: true,
              wideOnly: true,
              cell: ({ final_score }) => final_score !== null && formats.number(final_score),
            },
            {
              heading: words.outcome,
              end: true,
              cell: (project) => <Outcome project={project} />,
            },
          ]}
        />
      )}
    </Paged>
  );
}

function Outcome({ project }: { project: Project }) {
  const names = useLabNames();
  if (project.grade) return <GradeBadge grade={project.grade} />;
  const isVoting = project.status === "published" && project.public;
  return isVoting ? <Badge tone="accent">{names.voting}</Badge> : <StateBadge status={project.status} />;
}
