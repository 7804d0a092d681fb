import { type AgentState, type CheckResult, zAgentState } from "@/api/schemas";
import { Meter } from "@/ui/Badge";
import { useCommonWords } from "@/ui/messages";
import { Notice } from "@/ui/states";
import { Check, CircleAlert, Clock, LoaderCircle } from "lucide-react";
import { useCheckWords } from "../messages";
import { type Panel, useCheck } from "./context";
import { useFollowing } from "./following";
import { useWords } from "./messages";

const LOOKS = {
  idle: { tone: "neutral", icon: <Clock /> },
  working: { tone: "accent", icon: <LoaderCircle className="spin" /> },
  done: { tone: "neutral", icon: <Check /> },
  error: { tone: "bad", icon: <CircleAlert /> },
} as const;

export function Agents() {
  const words = useWords();
  const names = useCheckWords().agents;
  const common = useCommonWords();
  const { result, path, revealed } = useCheck();
  const { states, isLost } = useFollowing(path, result.status === "running");
  return (
    <>
      <ul className="agents" aria-label={words.agents}>
        {zAgentState.shape.id.options.map((id) => {
          const state = states[id];
          const status = shownStatus(state, result.status);
          const look =
            LOOKS[status === "idle" || status === "done" || status === "error" ? status : "working"];
          const message =
            state?.status === status && !isUntimely(state, revealed) && (state.error ?? state.message);
          return (
            <li key={id} data-tone={look.tone}>
              <Meter
                label={names[id]}
                value={status === "done" ? 100 : (state?.progress ?? 0)}
                tone={look.tone}
              />
              <strong>{names[id]}</strong>
              <span className="agent-status">
                {look.icon} {words.statuses[status]}
              </span>
              <p className="muted" title={message || undefined}>
                {message}
              </p>
            </li>
          );
        })}
      </ul>
      {isLost && <Notice tone="warn">{common.reconnecting}</Notice>}
    </>
  );
}

/** A finished agent's message may give its findings away, repeat the scoreboard, or be overtaken. */
function isUntimely({ id, status }: AgentState, revealed: readonly Panel[]): boolean {
  const whenDone = {
    analyzer: false,
    source: true,
    perspective: !revealed.includes("views"),
    socrates: revealed.length > 0,
  };
  return status === "done" && whenDone[id];
}

/** A check that was run from the command line has no states, and one that failed has left some unfinished. */
function shownStatus(state: AgentState | undefined, check: CheckResult["status"]): AgentState["status"] {
  if (check === "failed" && state?.status !== "done") return "error";
  return state?.status ?? (check === "done" ? "done" : "idle");
}
