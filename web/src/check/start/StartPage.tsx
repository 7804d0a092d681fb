import { useResource } from "@/api/queries";
import { zAgentState, zPageCheckSummary } from "@/api/schemas";
import { WebSearchOffer } from "@/settings/WebSearch";
import { Example } from "@/ui/Example";
import { Page, Section } from "@/ui/Page";
import { Link } from "wouter";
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
        {recent && (
          <Example path="/checks/example" opens="/checks" words={words} isFirstVisit={!recent.length} />
        )}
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
