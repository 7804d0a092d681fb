import type { Game, GameMap } from "@/api/schemas";
import { useWords } from "./messages";
import type { Playing } from "./playing";
import { useAmount } from "./Wallet";

const SIDE = 4;

/** The known places. One that can be reached is a button, with its price. */
export function WorldMap({ game, map, playing }: { game: Game; map: GameMap; playing: Playing }) {
  const words = useWords();
  const amount = useAmount();
  const cards = [...game.action_cards, ...game.more_cards];
  const at = (id: string) => map.places.find((place) => place.id === id) ?? { x: 0, y: 0 };
  return (
    <section className="game-map" aria-label={words.map}>
      <svg viewBox={`-0.5 -0.5 ${SIDE} ${SIDE}`} preserveAspectRatio="none" aria-hidden>
        {map.paths.map(([from, to]) => (
          <line key={from + to} x1={at(from).x} y1={at(from).y} x2={at(to).x} y2={at(to).y} />
        ))}
      </svg>
      {map.places.map((place) => {
        const card = cards.find(({ id }) => id === place.card_id);
        const isHere = place.id === map.here;
        return (
          <button
            key={place.id}
            type="button"
            style={{ gridColumn: place.x + 1, gridRow: place.y + 1 }}
            aria-current={isHere ? "location" : undefined}
            data-visited={place.visited}
            disabled={!card}
            onClick={() => card && playing.play({ card })}
          >
            <span lang={game.language}>{place.name}</span>{" "}
            <small>{isHere ? words.here : card && (amount(card.cost) || words.free)}</small>
          </button>
        );
      })}
    </section>
  );
}
