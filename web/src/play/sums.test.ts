import { zEconomy, zGameTurn } from "@/api/schemas";
import { expect, test } from "vitest";
import table from "../../../tests/play/economy_table.json";
import { signalSum } from "./sums";

const signal = (amount: number) => ({ signal: amount, memory_shard: 0 });

// The server's own test reads the same table.
test.each(table)("$snapshot - $cost + $gains is $badge", (row) => {
  const economy = {
    cost: signal(row.cost),
    ...(row.gains !== null && { gains: signal(row.gains) }),
    balance_after: signal(row.balance_after),
    credit: row.credit,
  };
  const parsed = zGameTurn.shape.economy.safeParse(economy);
  expect(parsed.success).toBe(row.badge === "economy_ok");
  if (!parsed.success) return;
  expect(parsed.data.gains).toEqual(signal(row.gains ?? 0));
  const result = row.credit ? `−${row.credit}` : row.balance_after;
  expect(signalSum(parsed.data)).toBe(`${row.snapshot} − ${row.cost} + ${row.gains ?? 0} = ${result}`);
});

test.each([-1, 1.5, "3"])("%s is no amount", (amount) => {
  expect(zEconomy.safeParse({ cost: { signal: amount }, balance_after: signal(0) }).success).toBe(false);
});
