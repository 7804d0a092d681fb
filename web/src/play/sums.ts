import type { Economy } from "@/api/schemas";

/** A turn's Signal as a sum that a player can check: "16 − 3 + 10 = 23". Below zero is what was borrowed. */
export function signalSum({ cost, gains, balance_after, credit }: Economy): string {
  const result = balance_after.signal - credit;
  const snapshot = result + cost.signal - gains.signal;
  return `${snapshot} − ${cost.signal} + ${gains.signal} = ${String(result).replace("-", "−")}`;
}
