import "./dialogue.css";
import type { Dialogue, Turn } from "@/api/schemas";
import { Button } from "@/ui/Button";
import { Receipts } from "@/ui/Receipt";
import { Loaded } from "@/ui/states";
import type { UseQueryResult } from "@tanstack/react-query";
import { Eye } from "lucide-react";
import { useCheckWords } from "../messages";
import { PANELS, useCheck } from "../result/context";
import { AnswerForm } from "./AnswerForm";
import { ClosingCard } from "./ClosingCard";
import { useWords } from "./messages";

const LAST_STEP = 4;

export function DialogueCard({ query }: { query: UseQueryResult<Dialogue> }) {
  const words = useWords();
  const shared = useCheckWords();
  const { revealed, showEverything } = useCheck();
  const dialogue = query.data;
  return (
    <section className="dialogue card stack" aria-labelledby="dialogue-heading">
      <div className="row spread">
        <div>
          <h2 id="dialogue-heading">{shared.agents.socrates}</h2>
          {dialogue && (
            <p className="kicker">
              {dialogue.is_complete ? words.complete : words.step(dialogue.step, LAST_STEP)}
            </p>
          )}
        </div>
        {revealed.length < PANELS.length && (
          <Button icon={Eye} onClick={showEverything}>
            {shared.showEverything}
          </Button>
        )}
      </div>
      <Loaded query={query}>{(loaded) => <Conversation dialogue={loaded} />}</Loaded>
    </section>
  );
}

function Conversation({ dialogue }: { dialogue: Dialogue }) {
  const words = useWords();
  const { turns, card } = dialogue;
  const [previous, latest] = [turns.at(-2), turns.at(-1)];
  return (
    <>
      {previous && (
        <details className="disclosure">
          <summary>{words.earlier}</summary>
          <div className="earlier stack">
            {turns.slice(0, -1).map((turn, index) => (
              <Exchange key={index} turn={turn} />
            ))}
          </div>
        </details>
      )}
      <div aria-live="polite">{latest && <Exchange key={turns.length} turn={latest} />}</div>
      {latest && <Pointers turn={latest} previous={previous} />}
      {card && <ClosingCard card={card} isSummedUp={dialogue.response.includes(card.summary)} />}
      <AnswerForm dialogue={dialogue} />
    </>
  );
}

function Exchange({ turn }: { turn: Turn }) {
  const words = useWords();

  return (
    <div className="exchange stack">
      {(Boolean(turn.message) || turn.belief !== null) && (
        <p className="said lines small">
          <span className="visually-hidden">{words.you}: </span>
          {turn.message}
          {turn.belief !== null && <span className="kicker">{words.believed(turn.belief)}</span>}
        </p>
      )}
      <Response text={turn.response} />
      {turn.receipts.length > 0 && (
        <details className="disclosure">
          <summary>{words.receipts(turn.receipts.length)}</summary>
          <div className="stack">
            <Receipts receipts={turn.receipts} />
          </div>
        </details>
      )}
      {turn.problems.map(({ message }) => (
        <p key={message} className="muted small">
          {message}
        </p>
      ))}
    </div>
  );
}

/** Plain text, in which a numbered line is set as an item. */
function Response({ text }: { text: string }) {
  const { language } = useCheck().result;
  return text.split(/\n\s*\n/).map((paragraph, index) => (
    <div key={index} className="response" lang={language}>
      {paragraph.split("\n").map((line, place) => {
        const [, number, rest] = /^(\d{1,3}\.) (.*)/.exec(line) ?? [];
        return number ? (
          <p key={place} className="reading item">
            <b>{number}</b> {rest}
          </p>
        ) : (
          <p key={place} className="reading">
            {line}
          </p>
        );
      })}
    </div>
  ));
}

/** Links to the claim that a reply speaks of, and to the panels that it opened. */
function Pointers({ turn, previous }: { turn: Turn; previous: Turn | undefined }) {
  const words = useWords();
  const shared = useCheckWords();
  const { showClaim, showPanel } = useCheck();
  const claim = previous ? turn.claim_id : null;
  const opened = turn.revealed.filter((panel) => !previous?.revealed.includes(panel));
  if (claim === null && !opened.length) return null;
  return (
    <p className="row">
      {claim !== null && (
        <Button kind="link" onClick={() => showClaim(claim)}>
          {words.see(shared.claim(claim))}
        </Button>
      )}
      {opened.map((panel) => (
        <Button key={panel} kind="link" onClick={() => showPanel(panel)}>
          {words.see(shared.panels[panel])}
        </Button>
      ))}
    </p>
  );
}
