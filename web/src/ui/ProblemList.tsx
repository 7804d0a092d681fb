import type { Problem } from "@/api/schemas";
import { Link } from "wouter";
import { useCommonWords } from "./messages";
import { withoutOptions } from "./text";

const WITHOUT_WEB_SEARCH = "no_web_search";

/** What limited a result. */
export function ProblemList({
  title,
  problems,
  isOwn,
}: {
  title: string;
  problems: Problem[];
  isOwn: boolean;
}) {
  const words = useCommonWords();
  if (!problems.length) return null;
  return (
    <section className="problems stack tight">
      <h2 className="kicker">{title}</h2>
      <ul className="stack tight muted small">
        {problems.map(({ code, message }, index) => (
          <li key={index}>
            {code === WITHOUT_WEB_SEARCH ? (
              // The server's own words for this tell of a command-line option.
              <>
                {words.withoutWeb} {isOwn && <Link href="/settings">{words.webSettings}</Link>}
              </>
            ) : (
              withoutOptions(message)
            )}
          </li>
        ))}
      </ul>
    </section>
  );
}
