import { ApiError } from "@/api/client";
import { readEvents } from "@/api/events";
import { refresh } from "@/api/queries";
import {
  type ActionCard,
  type GameAction,
  type GameTurn,
  type TurnRepair,
  type TurnStage,
  zGameTurn,
  zNarrativeDelta,
  zProblemDocument,
  zTurnRepair,
  zTurnStage,
} from "@/api/schemas";
import { useMutation } from "@tanstack/react-query";
import { useState } from "react";

export type Act = { card: ActionCard; file?: File } | { text: string };

/** A turn on its way. */
export interface Underway {
  turn: number;
  action: string;
  stage: TurnStage["stage"];
  narrative: string;
  repair?: TurnRepair;
  final?: GameTurn;
}

function asDataAddress(file: File): Promise<string> {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(reader.result as string);
    reader.onerror = () => reject(new Error(file.name));
    reader.readAsDataURL(file);
  });
}

async function bodyOf(act: Act, turn: number): Promise<GameAction> {
  if ("text" in act) return { turn, text: act.text };
  return { turn, card_id: act.card.id, image: act.file && (await asDataAddress(act.file)) };
}

/** Plays the turn after `seen`. Whatever happens, the stored game is then read again: it may have moved on. */
export function usePlaying(path: string, seen: number) {
  const [underway, setUnderway] = useState<Underway>();
  const playing = useMutation({
    mutationFn: async (act: Act) => {
      const action = "text" in act ? act.text : act.card.label;
      let now: Underway = { turn: seen + 1, action, stage: "ruling", narrative: "" };
      const update = (change: Partial<Underway>) => setUnderway((now = { ...now, ...change }));
      update({});
      await readEvents(
        `${path}/turns`,
        ({ name, data }) => {
          if (name === "stage") update(zTurnStage.parse(data));
          if (name === "repair") update({ repair: zTurnRepair.parse(data) });
          if (name === "narrative_delta")
            update({ narrative: now.narrative + zNarrativeDelta.parse(data).text });
          if (name === "final") update({ final: zGameTurn.parse(data) });
          if (name !== "error") return;
          const problem = zProblemDocument.parse(data);
          throw new ApiError(problem.status, problem);
        },
        { body: await bodyOf(act, seen) },
      );
      if (!now.final) ApiError.unreachable();
    },
    onSettled: () => refresh(path, `${path}/turns`, `${path}/ledger`),
  });
  return {
    underway: playing.isPending ? underway : undefined,
    error: playing.error,
    play: (act: Act, onSuccess?: () => void) => {
      if (!playing.isPending) playing.mutate(act, { onSuccess });
    },
  };
}

export type Playing = ReturnType<typeof usePlaying>;
