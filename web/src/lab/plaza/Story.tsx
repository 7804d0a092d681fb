import type { PlazaReport } from "@/api/schemas";
import { useFormats } from "@/i18n/formats";
import { Badge } from "@/ui/Badge";
import { BadgeCheck } from "lucide-react";
import { Fragment } from "react";
import { useLabNames } from "../names";
import { CitizenLink, GradeBadge, ProjectLink, SponsoredBy } from "../parts";
import { Ballot } from "./Ballot";
import { useWords } from "./messages";

/** A report, as the plaza announces it. */
export function Story({ post }: { post: PlazaReport }) {
  const words = useWords();
  const names = useLabNames();
  const formats = useFormats();
  const team = post.team.filter(({ status }) => status !== "withdrawn");
  return (
    <article className="story stack" aria-label={post.title}>
      <p className="row">
        <span className="kicker">
          {names.categories[post.category]} · {formats.date(post.posted_at)}
        </span>
        {post.research_badge && !post.fiction && (
          <Badge tone="accent" icon={BadgeCheck}>
            {words.research}
          </Badge>
        )}
        <GradeBadge grade={post.votes?.grade ?? null} />
      </p>
      <h3 className="headline">
        <ProjectLink id={post.project_id} title={post.title} />
      </h3>
      {post.summary && (
        <p className="reading" lang={post.language}>
          {post.summary}
        </p>
      )}
      <p className="byline aside">
        {team.map(({ citizen_id, name, role }, index) => (
          <Fragment key={citizen_id}>
            {index > 0 && ", "}
            <span title={names.roles[role]}>
              <CitizenLink id={citizen_id} name={name} />
            </span>
          </Fragment>
        ))}
        {" · "}
        {words.took(Math.floor(post.duration_seconds / 3600))}
      </p>
      <SponsoredBy sponsor={post.sponsor} />
      {post.votes && <Ballot projectId={post.project_id} votes={post.votes} />}
    </article>
  );
}
