import { usePaged } from "@/api/queries";
import { zPageProject } from "@/api/schemas";
import { NotFound } from "@/shell/DeadEnds";
import { Page } from "@/ui/Page";
import { Empty } from "@/ui/states";
import { NotebookText } from "lucide-react";
import { Link, Route, Switch } from "wouter";
import { useLabNames } from "../names";
import { Paged } from "../Paged";
import { COMMISSIONS } from "../projects";
import { AskPage } from "./AskPage";
import { useWords } from "./messages";
import { ReportList } from "./ReportList";

export default function ResearchPages() {
  return (
    <Switch>
      <Route path="/research" component={AskPage} />
      <Route path="/research/reports" component={MyReports} />
      <Route component={NotFound} />
    </Switch>
  );
}

function MyReports() {
  const words = useWords();
  const names = useLabNames();
  const query = usePaged(COMMISSIONS, zPageProject);
  const ask = (
    <Link href="/research" className="button primary">
      {words.askOne}
    </Link>
  );
  return (
    <Page narrow title={names.myReports} lede={words.mineLede} actions={query.data?.length ? ask : null}>
      <Paged
        query={query}
        empty={
          <Empty icon={NotebookText} title={words.none} action={ask}>
            {words.noneWhy}
          </Empty>
        }
      >
        {(projects) => <ReportList projects={projects} />}
      </Paged>
    </Page>
  );
}
