import { Loaded, ShowMore } from "@/ui/states";
import type { UseInfiniteQueryResult } from "@tanstack/react-query";
import type { ReactNode } from "react";

interface PagedProps<Item> {
  query: UseInfiniteQueryResult<Item[]>;
  empty: ReactNode;
  children: (items: Item[]) => ReactNode;
}

/** A paged list in each of its states. */
export function Paged<Item>({ query, empty, children }: PagedProps<Item>) {
  return (
    <div className="stack">
      <Loaded query={query}>{(items) => (items.length ? children(items) : empty)}</Loaded>
      <ShowMore query={query} />
    </div>
  );
}
