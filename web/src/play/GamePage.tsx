import { usePaged, useResource } from "@/api/queries";
import { type Game, type GameEnding, type GameTurn, zGame, zPageGameTurn } from "@/api/schemas";
import { Button } from "@/ui/Button";
import { Page } from "@/ui/Page";
import { SnapshotHolder } from "@/ui/Receipt";
import { ErrorNotice, Loaded, Notice, ShowMore } from "@/ui/states";
import { type ReactNode, useState } from "react";
import { Link } from "wouter";
import { Hand } from "./Hand";
import { useWords } from "./messages";
import { Docket, Panels } from "./Panels";
import { usePlaying } from "./playing";
import { PastTurn, Scene } from "./Scene";
import { useNewGame } from "./starting";
import { Wallet } from "./Wallet";
import { WorldMap } from "./WorldMap";

export function GamePage({ id }: { id: string }) {
  const game = useResource(`/games/${id}`, zGame);
  const story = usePaged(`/games/${id}/turns?limit=20`, zPageGameTurn);
  return (
    <Loaded query={game}>
      {(game) => (
        <Loaded query={story}>
          {([latest, ...earlier]) =>
            latest && <Board {...{ game, latest, earlier }} showMore={<ShowMore query={story} />} />
          }
        </Loaded>
      )}
    </Loaded>
  );
}

interface BoardProps {
  game: Game;
  latest: GameTurn;
  earlier: GameTurn[];
  showMore: ReactNode;
}

function Board({ game, latest, earlier, showMore }: BoardProps) {
  const words = useWords();
  const playing = usePlaying(`/games/${game.id}`, game.turn);
  const [isStoryOpen, setStoryOpen] = useState(false);
  const turn = playing.underway?.final ?? latest;
  return (
    <Page
      title={game.title}
      kicker={`${game.scenario === "case" ? words.case : words.worldNumber(game.seed)} · ${words.turn(turn.turn)}`}
      actions={
        <Link href="/play" className="button quiet">
          {words.allGames}
        </Link>
      }
    >
      <SnapshotHolder value={game.check_id && `/checks/${game.check_id}`}>
        <div className="game">
          <Wallet turn={turn} carriedOver={game.carried_over} />
          <div className="game-play stack">
            <Scene game={game} turn={turn} underway={playing.underway} />
            <ErrorNotice error={playing.error} />
            {game.warning && <Notice tone="warn">{game.warning}</Notice>}
            {game.ending ? <Ending game={game} ending={game.ending} /> : <Hand {...{ game, playing }} />}
            {earlier.length > 0 && (
              <details className="disclosure" onToggle={(event) => setStoryOpen(event.currentTarget.open)}>
                <summary>{words.soFar}</summary>
                <ol className="ruled">
                  {isStoryOpen && earlier.map((past) => <PastTurn key={past.turn} game={game} turn={past} />)}
                </ol>
                {showMore}
              </details>
            )}
          </div>
          <aside className="game-side stack" aria-label={words.panels}>
            {game.map ? <WorldMap {...{ game, playing }} map={game.map} /> : <Docket claims={game.docket} />}
            <Panels game={game} turn={turn} />
          </aside>
        </div>
      </SnapshotHolder>
    </Page>
  );
}

function Ending({ game, ending }: { game: Game; ending: GameEnding }) {
  const words = useWords();
  const start = useNewGame();
  return (
    <section className="card game-ending stack" aria-label={words.theEnd}>
      <p className="kicker">{words.theEnd}</p>
      <h2 lang={game.language}>{ending.title}</h2>
      {!game.narrative.includes(ending.summary) && <p lang={game.language}>{ending.summary}</p>}
      {game.check_id ? (
        <Link href={`/checks/${game.check_id}`} className="button primary">
          {words.seeCheck}
        </Link>
      ) : (
        <Button
          kind="primary"
          busy={start.isPending}
          onClick={() => start.mutate({ scenario: "unknown_world" })}
        >
          {words.again}
        </Button>
      )}
      <ErrorNotice error={start.error} />
    </section>
  );
}
