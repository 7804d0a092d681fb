import "./ask.css";
import { useResource } from "@/api/queries";
import { zPageProject, zRound } from "@/api/schemas";
import { WebSearchOffer } from "@/settings/WebSearch";
import { Example } from "@/ui/Example";
import { Page, Section } from "@/ui/Page";
import { Link } from "wouter";
import { useLabNames } from "../names";
import { COMMISSIONS } from "../projects";
import { useWords } from "./messages";
import { QuestionBox } from "./QuestionBox";
import { ReportList } from "./ReportList";

export function AskPage() {
  const words = useWords();
  const names = useLabNames();
  const recent = useResource(`${COMMISSIONS}?limit=3`, zPageProject).data?.items;
  return (
    <div className="start">
      <Page narrow title={words.title} lede={words.lede}>
        <QuestionBox />
        {recent && (
          <Example
            path={`${COMMISSIONS}/example`}
            opens="/lab/projects"
            words={words}
            isFirstVisit={!recent.length}
          />
        )}
        <WebSearchOffer />
        {recent && recent.length > 0 && (
          <Section title={names.myReports} actions={<Link href="/research/reports">{words.all}</Link>}>
            <ReportList projects={recent} />
          </Section>
        )}
        <Section title={words.how}>
          <ol className="how five">
            {zRound.shape.type.options.map((round) => (
              <li key={round} className="stack tight">
                <h3>{names.rounds[round]}</h3>
                <p className="muted small">{words.rounds[round]}</p>
              </li>
            ))}
          </ol>
        </Section>
      </Page>
    </div>
  );
}
