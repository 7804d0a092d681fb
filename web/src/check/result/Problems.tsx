import { api } from "@/api/client";
import { useAction } from "@/api/queries";
import { zAccepted } from "@/api/schemas";
import { Button } from "@/ui/Button";
import { ErrorNotice, Notice } from "@/ui/states";
import { Link } from "wouter";
import { useCheck } from "./context";
import { useWords } from "./messages";

const WITHOUT_WEB_SEARCH = "no_web_search";

export function Failure() {
  const words = useWords();
  const { result, path, isOwn } = useCheck();
  const resume = useAction(() => api.post(`${path}/retry`, zAccepted), [path]);
  if (result.status !== "failed") return null;
  return (
    <Notice tone="bad">
      <strong>{words.failed}</strong>
      <p>{result.problems.at(-1)?.message}</p>
      {isOwn && (
        <p>
          <Button busy={resume.isPending} onClick={() => resume.mutate()}>
            {words.resume}
          </Button>
        </p>
      )}
      <ErrorNotice error={resume.error} />
    </Notice>
  );
}

export function Problems() {
  const words = useWords();
  const { result, isOwn } = useCheck();
  if (!result.problems.length) return null;
  return (
    <section className="problems stack tight">
      <h2 className="kicker">{words.problems}</h2>
      <ul className="stack tight muted small">
        {result.problems.map(({ code, message }, index) => (
          <li key={index}>
            {code === WITHOUT_WEB_SEARCH ? (
              // The server's own words for this tell of a command-line option.
              <>
                {words.withoutWeb} {isOwn && <Link href="/settings">{words.webSettings}</Link>}
              </>
            ) : (
              message
            )}
          </li>
        ))}
      </ul>
    </section>
  );
}
