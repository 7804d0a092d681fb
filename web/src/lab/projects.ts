import { type Project, zTeamMember } from "@/api/schemas";

/** In the order of their rounds. */
export const ROLES = zTeamMember.shape.role.options;
export const LONGEST_TITLE = 256;
export const LONGEST_DESCRIPTION = 4000;
export const LONGEST_STATEMENT = 2000;

export const COMMISSIONS = "/research/commissions";
export const PROJECTS = "/research/projects";
export const PLAZA = "/plaza";
export const DISPUTES = "/disputes";
export const CITIZENS = "/citizens";

/** The API paths that a project's page is drawn from. */
export function pathsOf(id: string): [project: string, standing: string] {
  const path = `${PROJECTS}/${encodeURIComponent(id)}`;
  return [path, `${path}/standing`];
}

export function isActive({ status }: Pick<Project, "status">): boolean {
  return status !== "published" && status !== "abandoned";
}
