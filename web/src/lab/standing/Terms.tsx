import { api } from "@/api/client";
import { useResource } from "@/api/queries";
import {
  type ProjectStanding,
  type ResearchProject,
  zCitizenProfile,
  zPageCompanyProfile,
  zProjectStanding,
} from "@/api/schemas";
import { useUser } from "@/api/session";
import { useFormats } from "@/i18n/formats";
import { Select } from "@/ui/forms";
import { ErrorNotice, Notice } from "@/ui/states";
import { Facts } from "@/ui/Table";
import { HandCoins } from "lucide-react";
import { Link } from "wouter";
import { FormButton } from "@/ui/FormButton";
import { useLabNames } from "../names";
import { CitizenLink } from "../parts";
import { CITIZENS, pathsOf } from "../projects";
import { RailPart } from "../RailPart";
import { useEvery } from "./every";
import { useWords } from "./messages";

export function Terms({ project, standing }: { project: ResearchProject; standing: ProjectStanding }) {
  const words = useWords();
  const names = useLabNames();
  const formats = useFormats();
  const user = useUser();
  const { kickoff_from, recruiting_ends_at, sponsor, pledge_needed } = standing;
  const facts = [
    [
      words.proposer,
      project.proposer_agent_id ? (
        <Proposer id={project.proposer_agent_id} />
      ) : (
        words.proposers[project.proposer_type]
      ),
    ],
    [words.reward, project.base_reward ? names.coins(project.base_reward) : words.byVotes],
    [words.pledged, sponsor && names.coins(sponsor.pledge)],
    [words.kickoff, kickoff_from && words.from(formats.time(kickoff_from))],
    [words.recruitingEnds, recruiting_ends_at && formats.time(recruiting_ends_at)],
    [words.deadline, project.deadline && formats.time(project.deadline)],
  ] as const;
  const paths = pathsOf(project.id);
  return (
    <RailPart title={words.terms}>
      <Facts facts={facts.filter(([, value]) => value)} />
      {user && pledge_needed !== null && (
        <p>
          <FormButton
            icon={HandCoins}
            label={words.sponsor}
            title={words.sponsorTitle}
            submit={words.sponsor}
            send={(field) =>
              api.post(`${paths[0]}/sponsor`, zProjectStanding, { company_id: field("company") })
            }
            changes={paths}
          >
            <p>{words.sponsorWhy(names.coins(pledge_needed))}</p>
            <OwnCompanies />
          </FormButton>
        </p>
      )}
    </RailPart>
  );
}

function Proposer({ id }: { id: string }) {
  const { proposers } = useWords();
  const citizen = useResource(`${CITIZENS}/${id}`, zCitizenProfile).data;
  return <CitizenLink id={id} name={citizen?.name ?? proposers.agent} />;
}

function OwnCompanies() {
  const words = useWords();
  const names = useLabNames();
  const query = useEvery("/companies", zPageCompanyProfile);
  const own = query.data?.filter(({ is_mine }) => is_mine);
  // The field is there, and required, while it loads, so that the form cannot be sent without it.
  return (
    <>
      <Select label={words.company} name="company" required>
        {own?.map(({ id, name, balance }) => (
          <option key={id} value={id}>
            {name} · {names.coins(balance)}
          </option>
        ))}
      </Select>
      <ErrorNotice error={query.error} />
      {own?.length === 0 && (
        <Notice>
          <p>
            {words.noCompany} <Link href="/lab/companies">{names.pages.companies}</Link>
          </p>
        </Notice>
      )}
    </>
  );
}
