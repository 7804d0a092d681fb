import { usePaged } from "@/api/queries";
import { zPagePlazaEpisode } from "@/api/schemas";
import { useFormats } from "@/i18n/formats";
import { Link } from "wouter";
import { withQuery } from "../filters";
import { Paged } from "../Paged";
import { PLAZA } from "../projects";
import { RailPart } from "../RailPart";
import { useWords } from "./messages";

export function Episodes({ search }: { search: string }) {
  const words = useWords();
  const formats = useFormats();
  const query = usePaged(withQuery(`${PLAZA}/episodes`, { q: search, limit: 10 }), zPagePlazaEpisode);
  return (
    <RailPart title={words.episodes}>
      <Paged
        query={query}
        empty={<p className="aside">{search ? words.noEpisodeMatch : words.noEpisodes}</p>}
      >
        {(episodes) => (
          <ul className="episodes ruled">
            {episodes.map(({ id, kind, title, text, project_id, posted_at }) => (
              <li key={id} className="stack tight" data-kind={kind}>
                <div className="row spread">
                  <h3>
                    <Link href={`/lab/projects/${project_id}`} className="name-link">
                      {title}
                    </Link>
                  </h3>
                  <time className="aside" dateTime={posted_at}>
                    {formats.date(posted_at)}
                  </time>
                </div>
                <p className="small">{text}</p>
              </li>
            ))}
          </ul>
        )}
      </Paged>
    </RailPart>
  );
}
