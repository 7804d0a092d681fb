import { useEventStream } from "@/api/events";
import { refreshSoon, useResource } from "@/api/queries";
import { type AgentState, zAgentState, zCheckResult } from "@/api/schemas";
import { useState } from "react";

/** Events say that something changed and the stored result says what, so a reload shows the very same page. */
export function useFollowing(path: string, isRunning: boolean) {
  const [states, setStates] = useState<Partial<Record<AgentState["id"], AgentState>>>({});
  const isLost = useEventStream(
    `${path}/events`,
    ({ name, data }) => {
      const state = name === "agent_status" ? zAgentState.parse(data) : undefined;
      if (state) setStates((earlier) => ({ ...earlier, [state.id]: state }));
      else if (isRunning) refreshSoon(path);
      if (state?.id === "socrates" || name === "analysis_complete") refreshSoon(`${path}/dialogue`);
    },
    isRunning,
  );
  return { states, isLost };
}

const POLL_MILLISECONDS = 5000;

/** A running check is also polled: a shared link has no events, and a refresh may fail. */
export function useResult(path: string) {
  return useResource(path, zCheckResult, {
    refetchInterval: ({ state }) => state.data?.status === "running" && POLL_MILLISECONDS,
  });
}
