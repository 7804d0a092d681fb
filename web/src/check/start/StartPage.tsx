import "./start.css";
import { api } from "@/api/client";
import { useAction, useResource } from "@/api/queries";
import { zAccepted, zAgentState, zPageCheckSummary } from "@/api/schemas";
import { WebSearchOffer } from "@/settings/WebSearch";
import { Button } from "@/ui/Button";
import { Page, Section } from "@/ui/Page";
import { ErrorNotice } from "@/ui/states";
import { ArrowRight } from "lucide-react";
import { Link, useLocation } from "wouter";
import { CheckList } from "../CheckList";
import { useCheckWords } from "../messages";
import { InputBox } from "./InputBox";
import { useWords } from "./messages";

export function StartPage() {
  const words = useWords();
  const names = useCheckWords().agents;
  const recent = useResource("/checks?limit=3", zPageCheckSummary).data?.items;
  return (
    <div className="start">
      <Page narrow title={words.title} lede={words.lede}>
        <InputBox />
        {recent && <Example isFirstVisit={!recent.length} />}
        <WebSearchOffer />
        {recent && recent.length > 0 && (
          <Section title={words.recent} actions={<Link href="/history">{words.allChecks}</Link>}>
            <CheckList checks={recent} />
          </Section>
        )}
        <Section title={words.how}>
          <ol className="how">
            {zAgentState.shape.id.options.map((agent) => (
              <li key={agent} className="stack tight">
                <h3>{names[agent]}</h3>
                <p className="muted small">{words.agents[agent]}</p>
              </li>
            ))}
          </ol>
        </Section>
      </Page>
    </div>
  );
}

function Example({ isFirstVisit }: { isFirstVisit: boolean }) {
  const words = useWords();
  const [, navigate] = useLocation();
  const start = useAction(async () => {
    const { id } = await api.post("/checks/example", zAccepted);
    navigate(`/checks/${id}`);
  });
  return (
    <>
      <div className={isFirstVisit ? "example first" : "example"}>
        {isFirstVisit && (
          <div className="stack tight">
            <h2>{words.exampleTitle}</h2>
            <p className="small">{words.exampleWhy}</p>
          </div>
        )}
        <Button kind={isFirstVisit ? "plain" : "link"} busy={start.isPending} onClick={() => start.mutate()}>
          {words.example}
          <ArrowRight />
        </Button>
      </div>
      <ErrorNotice error={start.error} />
    </>
  );
}
