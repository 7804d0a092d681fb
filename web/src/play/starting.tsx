import { api } from "@/api/client";
import { queries, useAction } from "@/api/queries";
import { type NewGame, zGame } from "@/api/schemas";
import { Button } from "@/ui/Button";
import { ErrorNotice } from "@/ui/states";
import { Dices } from "lucide-react";
import { useLocation } from "wouter";
import { useWords } from "./messages";

/** Starts a game and opens it. */
export function useNewGame() {
  const [, navigate] = useLocation();
  return useAction(async (body: NewGame) => {
    const game = await api.post("/games", zGame, body);
    queries.setQueryData([`/games/${game.id}`], game);
    navigate(`/play/${game.id}`);
  });
}

/** The way in from a finished check. */
export function PlayAsCase({ checkId }: { checkId: string }) {
  const start = useNewGame();
  const open = () => start.mutate({ scenario: "case", check_id: checkId });
  return (
    <>
      <Button kind="quiet" icon={Dices} busy={start.isPending} onClick={open}>
        {useWords().playAsCase}
      </Button>
      <ErrorNotice error={start.error} />
    </>
  );
}
