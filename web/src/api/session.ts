import { useQuery } from "@tanstack/react-query";
import { api, setCsrfToken } from "./client";
import { SESSION } from "./queries";
import { zSession } from "./schemas";

/** The shell loads this before any page, so pages can count on it. */
export function useSession() {
  return useQuery({
    queryKey: [SESSION],
    queryFn: async () => {
      const session = await api.get(SESSION, zSession);
      setCsrfToken(session.csrf);
      return session;
    },
    staleTime: 5_000,
  });
}

/** Who is signed in; with no accounts, the person at this machine. Null only on a public page. */
export function useUser() {
  return useSession().data?.user ?? null;
}
