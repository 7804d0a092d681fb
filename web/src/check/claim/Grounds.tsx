import type { Elsewhere, Finding } from "@/api/schemas";
import { useFormats } from "@/i18n/formats";
import { StatusBadge } from "@/ui/Badge";
import { ExternalLink, Receipts } from "@/ui/Receipt";
import { Notice } from "@/ui/states";
import { withoutOptions } from "@/ui/text";
import { useWords } from "./messages";

/** Whatever stands behind a verdict or beside it, but for its deciding passage. */
export function Grounds({ finding }: { finding: Finding }) {
  const words = useWords();
  const formats = useFormats();
  const { receipts, trail, elsewhere, fact_checks, reader_note } = finding;
  const basis = receipts.length > 0 && words.basis[finding.checked_against];
  return (
    <>
      {basis && <Notice>{basis}</Notice>}
      {elsewhere && <OtherVerdict heading={words.elsewhere} verdict={elsewhere} />}
      {fact_checks.length > 0 && (
        <div className="stack tight small">
          <p className="kicker">{words.factChecks}</p>
          {fact_checks.map((review, index) => (
            <p key={index}>
              <strong>{review.rating}</strong>: {review.claim}{" "}
              <ExternalLink href={review.url}>{review.publisher ?? review.url}</ExternalLink>
            </p>
          ))}
        </div>
      )}
      {reader_note && (
        <Notice tone="accent">
          <strong>{words.note}</strong>
          <p className="lines">{reader_note}</p>
        </Notice>
      )}
      <div className="stack tight">
        {receipts.length > 1 && (
          <details className="disclosure">
            <summary>{words.morePassages(receipts.length - 1)}</summary>
            <div className="stack">
              <Receipts receipts={receipts.slice(1)} />
            </div>
          </details>
        )}
        <Trust finding={finding} />
        <details className="disclosure">
          <summary>{words.trail}</summary>
          <div className="stack tight small">
            {trail.map((step) => (
              <p key={step}>{withoutOptions(step)}</p>
            ))}
            <p>{words.confidence(formats.percent(finding.verification.confidence))}</p>
          </div>
        </details>
      </div>
    </>
  );
}

export function OtherVerdict({ heading, verdict }: { heading: string; verdict: Elsewhere }) {
  return (
    <div className="stack tight">
      <p className="row">
        <span className="kicker">{heading}</span>
        <StatusBadge status={verdict.verification.status} />
      </p>
      <p className="small">{verdict.verification.explanation}</p>
      <Receipts receipts={verdict.receipts} />
    </div>
  );
}

function Trust({ finding: { trust_score, trust_parts } }: { finding: Finding }) {
  const words = useWords();
  const formats = useFormats();
  if (trust_score === null) return null;
  return (
    <details className="disclosure">
      <summary>{words.trust(trust_score)}</summary>
      <dl className="trust-parts small">
        {trust_parts.map(({ name, note, points }) => (
          <div key={name}>
            <dt>{note}</dt>
            <dd>{formats.signed(points)}</dd>
          </div>
        ))}
      </dl>
      <p className="muted small">{words.trustWhy}</p>
    </details>
  );
}
