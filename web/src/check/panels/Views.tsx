import type { Exploration, Perspective } from "@/api/schemas";
import { Quotation, Receipts, ReceiptSource } from "@/ui/Receipt";
import { Empty } from "@/ui/states";
import { Table } from "@/ui/Table";

import { languageOf } from "@/ui/text";
import { Compass } from "lucide-react";
import { OtherVerdict } from "../claim/Grounds";
import { useCheck } from "../result/context";
import { useWords } from "./messages";
import { Unready } from "./Unready";
import { ViewMap } from "./ViewMap";

export function Views() {
  const words = useWords();
  const { exploration, status } = useCheck().result;
  const { perspectives: views, summary } = exploration;
  if (!views.length) {
    if (!summary && status !== "done") return <Unready doing={words.exploring} />;
    return (
      <Empty icon={Compass} title={words.noViews}>
        {summary}
      </Empty>
    );
  }
  return (
    <div className="views stack">
      <p className="small">{summary}</p>
      <ViewMap views={views} />
      <div className="stack tight">
        <h3>{words.frames}</h3>
        <Table
          caption={words.frames}
          rows={views}
          rowKey={({ id }) => id}
          columns={[
            { heading: words.viewColumn, unlabelled: true, cell: (view) => <Dot view={view} /> },
            { heading: words.says, cell: (view) => <View view={view} /> },
            {
              heading: words.frame,
              end: true,
              cell: ({ frame, stance }) => (
                <>
                  <p className="frame">{frame}</p>
                  <p className="muted">{words.stances[stance]}</p>
                </>
              ),
            },
          ]}
        />
      </div>
      <CommonFacts {...exploration} />
      <Divergences {...exploration} />
    </div>
  );
}

function Dot({ view }: { view: Perspective }) {
  return (
    <span className="view-dot" data-stance={view.stance}>
      {view.id}
    </span>
  );
}

function View({ view }: { view: Perspective }) {
  const words = useWords();
  const [main, ...rest] = view.receipts;
  return (
    <div id={`view-${view.id}`} className="stack tight" tabIndex={-1}>
      <figure className="stack tight">
        {main && main.quote !== view.main_claim && <p>{view.main_claim}</p>}
        <Quotation text={main?.quote ?? view.main_claim} />
        {main && <ReceiptSource receipt={main} />}
      </figure>
      {view.contradicted_by && <OtherVerdict heading={words.contradicted} verdict={view.contradicted_by} />}
      {view.key_points.length > 0 && (
        <details className="disclosure">
          <summary>{words.keyPoints(view.key_points.length)}</summary>
          <div className="stack">
            {view.key_points.map((point, index) => (
              <div key={index} className="stack tight">
                {point !== rest[index]?.quote && <p className="small">{point}</p>}
                <Receipts receipts={rest.slice(index, index + 1)} />
              </div>
            ))}
          </div>
        </details>
      )}
    </div>
  );
}

function CommonFacts({ common_facts, common_fact_receipts }: Exploration) {
  const words = useWords();
  if (!common_facts.length) return null;
  return (
    <div className="stack tight">
      <h3>{words.common}</h3>
      {common_facts.map((fact, index) => (
        <div key={index}>
          <p className="reading" lang={languageOf(fact)}>
            {fact}
          </p>
          <details className="disclosure">
            <summary>{words.receipts}</summary>
            <div className="stack">
              <Receipts receipts={common_fact_receipts[index] ?? []} />
            </div>
          </details>
        </div>
      ))}
    </div>
  );
}

function Divergences({ divergence_points, perspectives }: Exploration) {
  const words = useWords();
  if (!divergence_points.length) return null;
  return (
    <div className="stack tight">
      <h3>{words.divergence}</h3>
      {divergence_points.map(({ topic, positions }, index) => (
        <details key={index} className="disclosure">
          <summary>{topic}</summary>
          <div className="stack tight small">
            {perspectives.map(
              (view) =>
                view.id in positions && (
                  <p key={view.id} className="dotted">
                    <Dot view={view} /> {positions[view.id]}
                  </p>
                ),
            )}
          </div>
        </details>
      ))}
    </div>
  );
}
