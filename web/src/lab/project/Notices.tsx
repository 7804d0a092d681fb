import { api } from "@/api/client";
import { useAction } from "@/api/queries";
import { type ResearchProject, zAccepted } from "@/api/schemas";
import { Button } from "@/ui/Button";
import { ErrorNotice, Notice } from "@/ui/states";
import { Link } from "wouter";
import { pathsOf } from "../projects";
import { useWords } from "./messages";

/** The project's last problem is why it stopped. */
export function Stalled({ project }: { project: ResearchProject }) {
  const words = useWords();
  const [path] = pathsOf(project.id);
  const resume = useAction(() => api.post(`${path}/resume`, zAccepted), [path]);
  return (
    <Notice tone="bad">
      <strong>{words.stalled}</strong>
      <p>{project.problems.at(-1)?.message}</p>
      {project.is_mine && (
        <p>
          <Button busy={resume.isPending} onClick={() => resume.mutate()}>
            {words.resume}
          </Button>
        </p>
      )}
      <ErrorNotice error={resume.error} />
    </Notice>
  );
}

export function NoReport({ project, ending }: { project: ResearchProject; ending?: string | null }) {
  const words = useWords();
  const isUnanswered = project.abandoned_for === "no_evidence";
  return (
    <section className="no-report card stack">
      <h2>{isUnanswered ? words.unanswered : words.abandoned}</h2>
      <p>{(!project.is_mine && ending) || project.problems.at(-1)?.message}</p>
      {isUnanswered && <p className="muted small">{words.noEvidence}</p>}
      {project.is_mine && (
        <p>
          <Link href={`/research?question=${encodeURIComponent(project.title)}`} className="button primary">
            {words.askAgain}
          </Link>
        </p>
      )}
    </section>
  );
}
