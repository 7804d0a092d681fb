import { api } from "@/api/client";
import { useEventStream } from "@/api/events";
import { refreshSoon, useAction, useResource } from "@/api/queries";
import { type CheckResult, zAgentState, zCheckResult, zDialogue, zTurn } from "@/api/schemas";
import { findings, usePreference } from "@/shell/preferences";
import { useCommonWords } from "@/ui/messages";
import { ErrorNotice, Loaded, Notice } from "@/ui/states";
import { useState } from "react";
import { useLocation } from "wouter";
import { DeleteCheck } from "../DeleteCheck";
import { DialogueCard } from "../dialogue/DialogueCard";
import { Agents, type AgentStates } from "./Agents";
import { CheckView, useTitle } from "./CheckView";
import { PANELS } from "./context";
import { Export } from "./Export";
import { Share } from "./Share";

export function CheckPage({ id }: { id: string }) {
  const path = `/checks/${id}`;
  return (
    <Loaded query={useResource(path, zCheckResult)}>{(result) => <OwnCheck {...{ result, path }} />}</Loaded>
  );
}

function OwnCheck({ result, path }: { result: CheckResult; path: string }) {
  const common = useCommonWords();
  const [, navigate] = useLocation();
  const title = useTitle(result.document);
  const dialoguePath = `${path}/dialogue`;
  const dialogue = useResource(dialoguePath, zDialogue);
  const reveal = useAction(() => api.post(`${dialoguePath}/reveal`, zTurn), [dialoguePath]);
  const tellsAtOnce = usePreference(findings) === "tell";
  const [agents, setAgents] = useState<AgentStates>({});

  // Events say that something changed; the stored result says what. So a reload shows the very same page.
  const isLost = useEventStream(
    `${path}/events`,
    ({ name, data }) => {
      const state = name === "agent_status" ? zAgentState.parse(data) : undefined;
      if (state) setAgents((states) => ({ ...states, [state.id]: state }));
      else refreshSoon(path);
      if (state?.id === "socrates" || name === "analysis_complete") refreshSoon(dialoguePath);
    },
    result.status === "running",
  );

  // A dialogue that cannot be loaded must not keep the findings shut.
  const isAllOpen = tellsAtOnce || reveal.isPending || (!dialogue.data && dialogue.isError);
  const revealed = isAllOpen ? PANELS : (dialogue.data?.revealed ?? []);
  return (
    <CheckView
      {...{ result, path, revealed }}
      showEverything={() => reveal.mutate()}
      actions={
        <>
          <Share path={path} />
          <Export path={path} />
          <DeleteCheck
            id={result.id}
            title={title}
            onDeleted={() => navigate("/history", { replace: true })}
          />
        </>
      }
      status={
        <>
          <Agents states={agents} />
          {isLost && <Notice tone="warn">{common.reconnecting}</Notice>}
          <ErrorNotice error={reveal.error} />
        </>
      }
      dialogue={<DialogueCard query={dialogue} />}
    />
  );
}
