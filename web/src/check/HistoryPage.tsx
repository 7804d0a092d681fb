import { usePaged } from "@/api/queries";
import { zPageCheckSummary } from "@/api/schemas";
import { Page } from "@/ui/Page";
import { Empty, Loaded, ShowMore } from "@/ui/states";
import { Newspaper } from "lucide-react";
import { Link } from "wouter";
import { CheckList } from "./CheckList";
import { useCheckWords } from "./messages";

export default function HistoryPage() {
  const words = useCheckWords();
  const history = usePaged("/checks", zPageCheckSummary);
  const start = (
    <Link href="/" className="button primary">
      {words.firstCheck}
    </Link>
  );
  return (
    <Page narrow title={words.history} lede={words.historyLede}>
      <Loaded query={history}>
        {(checks) =>
          checks.length ? (
            <CheckList checks={checks} />
          ) : (
            <Empty icon={Newspaper} title={words.noHistory} action={start}>
              {words.noHistoryWhy}
            </Empty>
          )
        }
      </Loaded>
      <ShowMore query={history} />
    </Page>
  );
}
