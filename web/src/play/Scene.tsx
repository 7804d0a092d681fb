import { API } from "@/api/client";
import type { Game, GameTurn } from "@/api/schemas";
import { Badge } from "@/ui/Badge";
import { Receipt } from "@/ui/Receipt";
import { Notice } from "@/ui/states";
import { Backpack, Check, Flag, LoaderCircle, NotebookPen, Sparkles, X } from "lucide-react";
import { useEffect, useRef } from "react";
import { useWords } from "./messages";
import type { Underway } from "./playing";
import { useAmount } from "./Wallet";

const QUEST_STYLES = {
  open: { tone: "accent", icon: Flag },
  completed: { tone: "good", icon: Check },
  failed: { tone: "bad", icon: X },
} as const;

/** The latest turn, or the one that is arriving. */
export function Scene({ game, turn, underway }: { game: Game; turn: GameTurn; underway?: Underway }) {
  const words = useWords();
  const arriving = underway?.narrative && !underway.final ? underway : undefined;
  const shown = arriving ?? turn;
  const section = useRef<HTMLElement>(null);
  const first = useRef(shown.turn);
  // The card that was pressed is gone, and on a phone the new words may be above the screen.
  useEffect(() => {
    if (shown.turn === first.current || !section.current) return;
    if (!(document.activeElement instanceof HTMLInputElement)) section.current.focus({ preventScroll: true });
    if (section.current.getBoundingClientRect().top < 60) section.current.scrollIntoView();
  }, [shown.turn]);
  return (
    <section ref={section} className="game-scene stack" aria-label={words.scene} tabIndex={-1}>
      <div aria-live="polite" aria-busy={!!arriving}>
        <Telling key={shown.turn} game={game} told={shown} />
      </div>
      {!arriving && <Changes turn={turn} />}
      {!arriving && (turn.agent_console.fallback || turn.problems.length > 0) && (
        <Notice tone="warn">
          {turn.agent_console.fallback && <p>{words.fellBack}</p>}
          {turn.problems.map(({ message }) => (
            <p key={message}>{message}</p>
          ))}
        </Notice>
      )}
      {underway && !underway.narrative && (
        <p className="game-waiting muted small" role="status">
          <LoaderCircle className="spin" /> {underway.repair && words.repairing(underway.repair.repair_count)}{" "}
          {words.stages[underway.stage]}
        </p>
      )}
    </section>
  );
}

export function PastTurn({ game, turn }: { game: Game; turn: GameTurn }) {
  return (
    <li className="stack tight">
      <p className="kicker">{useWords().turn(turn.turn)}</p>
      <Telling game={game} told={turn} />
    </li>
  );
}

type Told = Pick<GameTurn, "turn" | "action" | "narrative"> & Partial<GameTurn>;

function Telling({ game, told }: { game: Game; told: Told }) {
  const words = useWords();
  return (
    <div className="game-telling stack" lang={game.language}>
      {told.action && <p className="game-action">{told.action}</p>}
      {told.has_picture && (
        <img src={`${API}/games/${game.id}/turns/${told.turn}/picture`} alt={words.drawn} />
      )}
      {told.narrative.split(/\n{2,}/).map((paragraph, index) => {
        const quoted = paragraph.slice(1, -1);
        const receipt = told.receipts?.find(({ quote }) => quote === quoted);
        const isClaim = game.docket.some(({ text }) => text === quoted);
        return (
          <div key={index} className="game-paragraph" style={{ animationDelay: `${index * 0.18}s` }}>
            {receipt ? (
              <Receipt receipt={receipt} />
            ) : (
              <p className={isClaim ? "reading lines game-claim" : "reading lines"}>{paragraph}</p>
            )}
          </div>
        );
      })}
    </div>
  );
}

function Changes({ turn }: { turn: GameTurn }) {
  const words = useWords();
  const amount = useAmount();
  const changes = [
    ...turn.quest_updates.map(({ status, title }) => ({
      ...QUEST_STYLES[status],
      children: `${words.questChange[status]}: ${title}`,
    })),
    ...turn.item_changes.map(({ change, name }) => ({
      icon: Backpack,
      children: `${words.itemChange[change]}: ${name}`,
    })),
    ...turn.clues.map(({ title }) => ({ icon: NotebookPen, children: `${words.noted}: ${title}` })),
    ...turn.rewards.map((reward) => ({
      tone: "good" as const,
      icon: Sparkles,
      children: `+ ${amount(reward.amount)} · ${reward.label}`,
    })),
  ];
  return (
    changes.length > 0 && (
      <div className="row game-changes">
        {changes.map((change, index) => (
          <Badge key={index} {...change} />
        ))}
      </div>
    )
  );
}
