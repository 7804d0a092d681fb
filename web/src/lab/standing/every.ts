import { api } from "@/api/client";
import { useUser } from "@/api/session";
import { useQuery } from "@tanstack/react-query";
import type { ZodType } from "zod";

const LARGEST_PAGE = 200;

/** All of a paged list, for a signed-in reader to choose from. */
export function useEvery<Item>(path: string, schema: ZodType<{ items: Item[]; next_offset: number | null }>) {
  return useQuery({
    enabled: useUser() !== null,
    queryKey: [path, "every"],
    queryFn: async () => {
      const items: Item[] = [];
      for (let offset: number | null = 0; offset !== null;) {
        const page: { items: Item[]; next_offset: number | null } = await api.get(
          `${path}?limit=${LARGEST_PAGE}&offset=${offset}`,
          schema,
        );
        items.push(...page.items);
        offset = page.next_offset;
      }
      return items;
    },
  });
}
