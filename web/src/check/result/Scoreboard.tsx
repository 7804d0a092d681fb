import { api } from "@/api/client";
import { useAction } from "@/api/queries";
import { zAccepted } from "@/api/schemas";
import { STATUSES, StatusBadge } from "@/ui/Badge";
import { Button } from "@/ui/Button";
import { ErrorNotice } from "@/ui/states";
import { useCheck } from "./context";
import { useWords } from "./messages";

/** How much was checked, always; and how it came out, once that is open. */
export function Scoreboard() {
  const words = useWords();
  const { result, path, isOwn, revealed } = useCheck();
  const { coverage, verification, analysis, status } = result;
  const checkRest = useAction(() => api.post(`${path}/remaining`, zAccepted), [path]);
  const isOpen = revealed.includes("sources");
  if (!coverage.total) {
    const text = analysis ? verification.summary : status === "running" && words.finding;
    return (
      <p className="scoreboard muted" role="status">
        {text}
      </p>
    );
  }
  return (
    <div className="scoreboard">
      <div className="stack tight">
        <p className="row">
          <strong role="status">{words.coverage(coverage.checked, coverage.total)}</strong>
          {isOwn && status === "done" && coverage.checked < coverage.total && (
            <Button kind="link" busy={checkRest.isPending} onClick={() => checkRest.mutate()}>
              {words.checkRest}
            </Button>
          )}
        </p>
        {isOpen && <Tally />}
        <p className="muted small">{isOpen ? words.chooseOne : words.sealedWhy}</p>
        <ErrorNotice error={checkRest.error} />
      </div>
      {isOpen && coverage.checked > 0 && <Score />}
    </div>
  );
}

function Tally() {
  const { sources } = useCheck().result.verification;
  return (
    <p className="row verdict-counts">
      {STATUSES.map((status) => {
        const count = sources.filter((finding) => finding.verification.status === status).length;
        return count > 0 && <StatusBadge key={status} status={status} count={count} />;
      })}
    </p>
  );
}

function Score() {
  const words = useWords();
  const { coverage, verification } = useCheck().result;
  const score = verification.overall_trust_score;
  return (
    <div className="score">
      <p className="kicker">{words.backing}</p>
      <p>
        <span className="figure">{score ?? "–"}</span> <span className="muted small">{words.outOf}</span>
      </p>
      <p className="muted small">
        {score === null ? words.unsettled : words.settled(coverage.settled, coverage.total)}
      </p>
    </div>
  );
}
