import "./list.css";
import { refreshSoon } from "@/api/queries";
import type { CheckSummary } from "@/api/schemas";
import { useFormats } from "@/i18n/formats";
import { Badge, STATUSES, StatusBadge } from "@/ui/Badge";
import { languageOf } from "@/ui/text";
import { useEffect } from "react";
import { Link } from "wouter";
import { DeleteCheck } from "./DeleteCheck";
import { useCheckWords } from "./messages";

const POLL_MILLISECONDS = 2000;

export function CheckList({ checks }: { checks: CheckSummary[] }) {
  const formats = useFormats();
  const isAnyRunning = checks.some(({ status }) => status === "running");
  useEffect(() => {
    if (!isAnyRunning) return;
    const timer = setInterval(() => refreshSoon("/checks"), POLL_MILLISECONDS);
    return () => clearInterval(timer);
  }, [isAnyRunning]);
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
