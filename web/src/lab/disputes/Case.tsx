import { api } from "@/api/client";
import { type DisputeCase, zDisputeCase } from "@/api/schemas";
import { useFormats } from "@/i18n/formats";
import { Badge } from "@/ui/Badge";
import { Select, TextArea } from "@/ui/forms";
import { Quotation } from "@/ui/Receipt";
import { Facts } from "@/ui/Table";
import { Gavel } from "lucide-react";
import { FormButton } from "@/ui/FormButton";
import { useLabNames } from "../names";
import { CitizenLink, Options, ProjectLink } from "../parts";
import { DISPUTES, LONGEST_STATEMENT } from "../projects";
import { useWords } from "./messages";

export function Case({ dispute }: { dispute: DisputeCase }) {
  const words = useWords();
  const names = useLabNames();
  const formats = useFormats();
  const { status, guilty, evidence, filed_by, appeal_until } = dispute;
  const filer = filed_by === "you" ? "you" : filed_by ? "user" : "lab";
  const facts = [
    [words.accused, <CitizenLink id={dispute.citizen_id} name={dispute.citizen_name} />],
    [words.report, <ProjectLink id={dispute.project_id} title={dispute.project_title} />],
    [words.claim, dispute.claim && `“${dispute.claim}”`],
    [words.statement, dispute.statement],
    [words.evidence, <Evidence dispute={dispute} />],
    [
      words.original,
      evidence?.original_id && evidence.original_title && (
        <ProjectLink id={evidence.original_id} title={evidence.original_title} />
      ),
    ],
    [words.penalty, guilty && words.lost(names.coins(dispute.fine), dispute.credit_lost)],
    [words.appealed, dispute.appeal],
    [words.note, dispute.appeal_note],
  ] as const;
  return (
    <li className="case card stack">
      <div className="row spread">
        <p className="kicker">
          {words.filedBy[filer]} · {formats.date(dispute.filed_at)}
        </p>
        <p className="row">
          {guilty !== null && (
            <Badge tone={guilty ? "bad" : "good"}>{guilty ? words.guilty : words.innocent}</Badge>
          )}
          {dispute.overturned && <Badge tone="warn">{words.overturned}</Badge>}
          <Badge tone={status === "closed" ? "neutral" : "accent"}>{words.states[status]}</Badge>
        </p>
      </div>
      <h2>{dispute.charge}</h2>
      <Facts facts={facts.filter(([, value]) => value)} />
      {(appeal_until !== null || dispute.can_hear) && (
        <div className="row aside">
          <Remedy dispute={dispute} />
          {appeal_until && words.appealUntil(formats.time(appeal_until))}
        </div>
      )}
    </li>
  );
}

function Evidence({ dispute: { finding, evidence } }: { dispute: DisputeCase }) {
  const words = useWords();
  if (!evidence) return <span role="status">{words.gathering}</span>;
  return (
    <div className="stack tight">
      <p>
        {finding} {evidence.explanation}
      </p>
      {evidence.receipts.map(({ quote }, index) => (
        <div key={index} className="receipt">
          <Quotation text={quote} />
        </div>
      ))}
    </div>
  );
}

function Remedy({ dispute }: { dispute: DisputeCase }) {
  const words = useWords();
  const post = (verb: string, body: unknown) =>
    api.post(`${DISPUTES}/${dispute.id}/${verb}`, zDisputeCase, body);
  if (dispute.can_appeal) {
    return (
      <FormButton
        key="appeal"
        label={words.appeal}
        title={words.appealTitle}
        submit={words.appeal}
        send={(field) => post("appeal", { reason: field("reason") })}
        changes={[DISPUTES]}
      >
        <TextArea label={words.reason} name="reason" maxLength={LONGEST_STATEMENT} />
      </FormButton>
    );
  }
  return (
    dispute.can_hear && (
      <FormButton
        key="hear"
        icon={Gavel}
        label={words.hear}
        title={words.hear}
        submit={words.rule}
        send={(field) => post("hear", { guilty: field("guilty") === "true", note: field("note") })}
        changes={[DISPUTES]}
      >
        <p className="aside">{words.hearWhy}</p>
        <Select label={words.ruling} name="guilty" defaultValue={String(dispute.guilty)}>
          <Options names={{ true: words.guilty, false: words.innocent }} />
        </Select>
        <TextArea label={words.note} name="note" maxLength={LONGEST_STATEMENT} />
      </FormButton>
    )
  );
}
