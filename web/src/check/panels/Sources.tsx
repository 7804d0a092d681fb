import type { Claim } from "@/api/schemas";
import { Badge, StatusBadge } from "@/ui/Badge";
import { useCommonWords } from "@/ui/messages";
import { Empty } from "@/ui/states";
import { languageOf, sourceName, withoutOptions } from "@/ui/text";
import { FileSearch } from "lucide-react";
import { useCheckWords } from "../messages";
import { useCheck } from "../result/context";
import { useWords } from "./messages";
import { Unready } from "./Unready";

export function Sources() {
  const words = useWords();
  const { analysis, verification } = useCheck().result;
  if (!analysis) return <Unready doing={words.reading} />;
  if (!analysis.claims.length) {
    return (
      <Empty icon={FileSearch} title={words.noClaims}>
        {verification.summary}
      </Empty>
    );
  }
  return (
    <div className="stack">
      <ul className="verdicts">
        {analysis.claims.map((claim) => (
          <Verdict key={claim.id} claim={claim} />
        ))}
      </ul>
      <div className="stack tight">
        <h3 className="kicker">{words.logic}</h3>
        <p className="small">{analysis.logic_structure}</p>
      </div>
    </div>
  );
}

function Verdict({ claim }: { claim: Claim }) {
  const words = useWords();
  const common = useCommonWords();
  const name = useCheckWords().claim(claim.id);
  const { result, findings, showClaim } = useCheck();
  const finding = findings.get(claim.id);
  const source = finding?.original_source;
  const trust = finding?.trust_score ?? null;
  return (
    <li>
      <button type="button" className="stack tight" onClick={() => showClaim(claim.id)}>
        <span className="row">
          <span className="kicker">{name}</span>
          {finding && <StatusBadge status={finding.verification.status} />}
          {!finding && result.status === "running" && <Badge>{words.checking}</Badge>}
        </span>
        <span className="reading" lang={languageOf(claim.text)}>
          {claim.text}
        </span>
        {finding && <span className="small">{withoutOptions(finding.verification.explanation)}</span>}
        {source && (
          <span className="muted small">
            {[sourceName(source) ?? common.source, trust !== null && words.trust(trust)]
              .filter(Boolean)
              .join(" · ")}
          </span>
        )}
      </button>
    </li>
  );
}
