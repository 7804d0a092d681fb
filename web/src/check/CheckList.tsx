import "./list.css";
import { usePolling } from "@/api/queries";
import type { CheckSummary } from "@/api/schemas";
import { useFormats } from "@/i18n/formats";
import { Badge, STATUSES, StatusBadge } from "@/ui/Badge";
import { languageOf } from "@/ui/text";
import { Link } from "wouter";
import { DeleteCheck } from "./DeleteCheck";
import { useCheckWords } from "./messages";

export function CheckList({ checks }: { checks: CheckSummary[] }) {
  const formats = useFormats();
  usePolling(
    "/checks",
    checks.some(({ status }) => status === "running"),
  );
  return (
    <ul className="check-list ruled">
      {checks.map((check) => (
        <li key={check.id}>
          <div className="stack tight">
            <Link href={`/checks/${check.id}`} lang={languageOf(check.title)}>
              {check.title}
            </Link>
            <p className="row muted small">
              <time dateTime={check.created_at}>{formats.time(check.created_at)}</time>
              <Outcome check={check} />
            </p>
          </div>
          <DeleteCheck id={check.id} title={check.title} />
        </li>
      ))}
    </ul>
  );
}

function Outcome({ check: { status, tally } }: { check: CheckSummary }) {
  const words = useCheckWords();
  if (status === "running") return <Badge tone="accent">{words.running}</Badge>;
  if (status === "failed") return <Badge tone="bad">{words.failed}</Badge>;
  const found = STATUSES.filter((name) => tally[name]);
  if (!found.length) return <Badge>{words.noClaims}</Badge>;
  return found.map((name) => <StatusBadge key={name} status={name} count={tally[name]} />);
}
