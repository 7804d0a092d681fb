import "./lab.css";
import type { Project, Sponsor, TeamMember } from "@/api/schemas";
import { Badge } from "@/ui/Badge";
import { Select } from "@/ui/forms";
import { languageOf } from "@/ui/text";
import { ClipboardCheck, Coffee, Fingerprint, Newspaper, Store, Wrench } from "lucide-react";
import type { ComponentProps, ReactNode } from "react";
import { Link } from "wouter";
import { useLabNames } from "./names";

const JOB_ICONS = {
  journalist: Newspaper,
  engineer: Wrench,
  detective: Fingerprint,
  barista: Coffee,
  manager: ClipboardCheck,
  merchant: Store,
};
const STATE_TONES = {
  recruiting: "warn",
  in_progress: "accent",
  review_pending: "accent",
  published: "good",
  abandoned: "neutral",
} as const;

/** A citizen is drawn as the tool of their trade. */
export function Portrait({ job }: { job: TeamMember["job"] }) {
  const Icon = JOB_ICONS[job];
  return (
    <span className="portrait">
      <Icon />
    </span>
  );
}

export function CitizenLink({ id, name }: { id: string; name: string }) {
  return (
    <Link href={`/lab/citizens/${encodeURIComponent(id)}`} className="name-link">
      {name}
    </Link>
  );
}

export function ProjectLink({ id, title }: { id: string; title: string }) {
  return (
    <Link href={`/lab/projects/${id}`} className="name-link" lang={languageOf(title)}>
      {title}
    </Link>
  );
}

export function StateBadge({ status }: Pick<Project, "status">) {
  return <Badge tone={STATE_TONES[status]}>{useLabNames().states[status]}</Badge>;
}

export function GradeBadge({ grade }: Pick<Project, "grade">) {
  const names = useLabNames();
  const tone = grade === "S" || grade === "A" ? "good" : "neutral";
  return grade && <Badge tone={tone}>{names.grade(grade)}</Badge>;
}

/** Its children come before the categories, for an option such as "All". */
export function CategorySelect({ children, ...rest }: Omit<ComponentProps<typeof Select>, "label">) {
  const names = useLabNames();
  return (
    <Select label={names.category} name="category" {...rest}>
      {children}
      <Options names={names.categories} />
    </Select>
  );
}

interface PersonProps extends Pick<TeamMember, "name" | "job"> {
  id: string;
  /** The line under the name. */
  children: ReactNode;
}

export function Person({ id, name, job, children }: PersonProps) {
  return (
    <div className="person">
      <Portrait job={job} />
      <div>
        <CitizenLink id={id} name={name} />
        <p className="aside">{children}</p>
      </div>
    </div>
  );
}

export function Logo({ logo }: Pick<Sponsor, "logo">) {
  return logo && <img className="logo" src={logo} alt="" />;
}

export function SponsoredBy({ sponsor }: { sponsor: Sponsor | null | undefined }) {
  const names = useLabNames();
  return (
    sponsor && (
      <p className="row muted small">
        <Logo logo={sponsor.logo} />
        {names.sponsoredBy(sponsor.name)}
      </p>
    )
  );
}

/** Large figures, each with its name. */
export function Tally({ figures }: { figures: readonly (readonly [string, ReactNode])[] }) {
  return (
    <dl className="tally">
      {figures.map(([name, figure]) => (
        <div key={name}>
          <dt className="muted small">{name}</dt>
          <dd className="figure">{figure}</dd>
        </div>
      ))}
    </dl>
  );
}

/** The options of a `<Select>`, from their values and names. */
export function Options({ names }: { names: Record<string, string> }) {
  return Object.entries(names).map(([value, name]) => (
    <option key={value} value={value}>
      {name}
    </option>
  ));
}
