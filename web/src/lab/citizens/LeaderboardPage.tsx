import { useResource } from "@/api/queries";
import { type CitedReport, type CitizenProfile, zLeaderboard, zPageEarnedBadge } from "@/api/schemas";
import { Page } from "@/ui/Page";
import { Empty, Loaded } from "@/ui/states";
import { Table } from "@/ui/Table";
import { Trophy } from "lucide-react";
import { useLabNames } from "../names";
import { GradeBadge, ProjectLink } from "../parts";
import { RailPart } from "../RailPart";
import { Badges } from "./Badges";
import { Citizen, useFigureColumn } from "./CitizensPage";
import { useWords } from "./messages";

export function LeaderboardPage() {
  const words = useWords();
  const names = useLabNames();
  const query = useResource("/research/leaderboard", zLeaderboard);
  const badges = useResource("/research/badges?limit=6", zPageEarnedBadge);
  return (
    <Page title={names.pages.leaderboard} lede={words.rankingLede}>
      <Loaded query={query}>
        {({ best_researchers, most_cited }) => (
          <div className="with-rail">
            <div className="roster">
              <Ranking citizens={best_researchers} />
            </div>
            <div className="rail stack">
              <RailPart title={words.mostCited}>
                <MostCited reports={most_cited} />
              </RailPart>
              <RailPart title={words.latestBadges}>
                <Loaded query={badges}>
                  {({ items }) =>
                    items.length ? (
                      <Badges named badges={items} />
                    ) : (
                      <p className="aside">{words.nobodyBadged}</p>
                    )
                  }
                </Loaded>
              </RailPart>
            </div>
          </div>
        )}
      </Loaded>
    </Page>
  );
}

function Ranking({ citizens }: { citizens: CitizenProfile[] }) {
  const words = useWords();
  const figure = useFigureColumn();
  if (!citizens.length) {
    return (
      <Empty icon={Trophy} title={words.nobodyRanked}>
        {words.nobodyRankedWhy}
      </Empty>
    );
  }
  return (
    <Table
      caption={words.best}
      rows={citizens}
      rowKey={({ id }) => id}
      columns={[
        {
          heading: words.best,
          cell: (citizen) => (
            <div className="ranked">
              {/* Those who tie share a place. */}
              <span>{citizens.findIndex(({ reputation }) => reputation === citizen.reputation) + 1}</span>
              <Citizen citizen={citizen} />
            </div>
          ),
        },
        { ...figure(words.reports, "reports"), wideOnly: true },
        { ...figure(words.upvotes, "upvotes"), wideOnly: true },
        figure(words.reputation, "reputation"),
      ]}
    />
  );
}

function MostCited({ reports }: { reports: CitedReport[] }) {
  const words = useWords();
  if (!reports.length) return <p className="aside">{words.noneCited}</p>;
  return (
    <ol className="notices ruled">
      {reports.slice(0, 8).map(({ project_id, title, grade, citations }) => (
        <li key={project_id} className="stack tight">
          <h3>
            <ProjectLink id={project_id} title={title} />
          </h3>
          <p className="row aside">
            {words.cited(citations)} <GradeBadge grade={grade} />
          </p>
        </li>
      ))}
    </ol>
  );
}
