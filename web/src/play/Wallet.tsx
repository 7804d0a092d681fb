import type { CurrencyAmount, GameTurn, Reward } from "@/api/schemas";
import { useWords } from "./messages";

/** "6 Signal, 1 shard"; empty for nothing. */
export function useAmount(): (amount: CurrencyAmount) => string {
  const words = useWords();
  return ({ signal, memory_shard }) =>
    [signal && words.signal(signal), memory_shard && words.shards(memory_shard)].filter(Boolean).join(", ");
}

export function Wallet({ turn, carriedOver }: { turn: GameTurn; carriedOver: Reward[] }) {
  const words = useWords();
  const amount = useAmount();
  const { cost, gains, credit } = turn.economy;
  const owed = (currency: keyof CurrencyAmount) =>
    carriedOver.reduce((sum, reward) => sum + reward.amount[currency], 0);
  return (
    <section className="game-wallet" aria-label={words.wallet}>
      <dl>
        {(["signal", "memory_shard"] as const).map((currency) => (
          <div key={currency}>
            <dt className="kicker">{words.currencies[currency]}</dt>
            <dd className="figure">{turn.wallet[currency]}</dd>
            <dd key={turn.turn} className="game-moved">
              {cost[currency] > 0 && <span data-tone="bad">−{cost[currency]}</span>}
              {gains[currency] > 0 && <span data-tone="good">+{gains[currency]}</span>}
            </dd>
          </div>
        ))}
        <div data-tone={turn.wallet.debt ? "bad" : "neutral"}>
          <dt className="kicker">{words.debt}</dt>
          <dd className="figure game-debt">{turn.wallet.debt}</dd>
          <dd key={turn.turn} className="game-moved">
            {credit > 0 && <span data-tone="bad">{words.borrowed(credit)}</span>}
            {turn.repaid > 0 && <span data-tone="good">{words.repaid(turn.repaid)}</span>}
          </dd>
        </div>
      </dl>
      {carriedOver.length > 0 && (
        <p className="muted small">
          {words.carriedOver(amount({ signal: owed("signal"), memory_shard: owed("memory_shard") }))}
        </p>
      )}
    </section>
  );
}
