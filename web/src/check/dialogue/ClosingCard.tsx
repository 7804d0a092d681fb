import type { Card, Position } from "@/api/schemas";
import { Receipts } from "@/ui/Receipt";
import { BELIEFS } from "./AnswerForm";
import { useWords } from "./messages";

export function ClosingCard({ card, isSummedUp }: { card: Card; isSummedUp: boolean }) {
  const words = useWords();
  const opposing = card.strongest_opposing_case;
  return (
    <section className="closing-card stack" aria-labelledby="card-heading">
      <h3 id="card-heading">{words.card}</h3>
      <div className="positions">
        <Stand name={words.before} position={card.before} />
        <Stand name={words.after} position={card.after} />
      </div>
      {!isSummedUp && <p className="small">{card.summary}</p>}
      <div className="stack tight">
        <h4 className="kicker">{words.opposing}</h4>
        {!opposing && <p className="muted small">{words.noOpposing}</p>}
        {opposing && opposing.text !== opposing.receipts[0]?.quote && (
          <p className="small">{opposing.text}</p>
        )}
        <Receipts receipts={opposing?.receipts.slice(0, 1) ?? []} />
      </div>
    </section>
  );
}

function Stand({ name, position: { belief, words: said } }: { name: string; position: Position }) {
  const words = useWords();
  return (
    <div className="stack tight">
      <h4 className="kicker">{name}</h4>
      <p className="belief" role="img" aria-label={belief === null ? words.unsaid : words.believed(belief)}>
        <span className="figure">{belief ?? "–"}</span>
        {BELIEFS.map((step) => (
          <i key={step} data-filled={step <= (belief ?? 0)} />
        ))}
      </p>
      {said && <q className="muted small">{said}</q>}
    </div>
  );
}
