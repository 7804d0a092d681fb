import { api } from "@/api/client";
import { usePaged } from "@/api/queries";
import { type CompanyProfile, zCompanyProfile, zPageCompanyProfile } from "@/api/schemas";
import { useUser } from "@/api/session";
import { Badge } from "@/ui/Badge";
import { DialogButton } from "@/ui/Dialog";
import { TextField } from "@/ui/forms";
import { Page } from "@/ui/Page";
import { Empty } from "@/ui/states";
import { languageOf } from "@/ui/text";
import { Building2, Plus } from "lucide-react";
import { useRef } from "react";
import { Link } from "wouter";
import { FormButton } from "@/ui/FormButton";
import { useLabNames } from "../names";
import { Paged } from "../Paged";
import { Logo } from "../parts";
import { Wallet } from "../Wallet";
import { useWords } from "./messages";

const COMPANIES = "/companies";

export function CompaniesPage() {
  const words = useWords();
  const names = useLabNames();
  const user = useUser();
  const query = usePaged(COMPANIES, zPageCompanyProfile);
  return (
    <Page title={names.pages.companies} lede={words.lede} actions={user && <AddCompany />}>
      <Paged
        query={query}
        empty={
          <Empty icon={Building2} title={words.none}>
            {words.noneWhy}
          </Empty>
        }
      >
        {(companies) => (
          <ul className="cards">
            {companies.map((company) => (
              <Company key={company.id} company={company} />
            ))}
          </ul>
        )}
      </Paged>
      {query.data?.some(({ is_mine }) => is_mine) && (
        <p>
          <Link href="/lab/projects">{words.findProject}</Link>
        </p>
      )}
    </Page>
  );
}

function Company({ company: { id, name, logo, balance, is_mine } }: { company: CompanyProfile }) {
  const words = useWords();
  const names = useLabNames();
  const isAdmin = useUser()?.role === "admin";
  const path = `${COMPANIES}/${id}`;
  return (
    <li className="card stack">
      <div className="row spread">
        <h2 lang={languageOf(name)}>{name}</h2>
        <Logo logo={logo} />
      </div>
      <p className="row">
        <strong>{names.coins(balance)}</strong>
        {is_mine && <Badge>{words.yours}</Badge>}
      </p>
      <div className="row">
        {isAdmin && (
          <FormButton
            label={words.grant}
            title={words.grantTo(name)}
            submit={words.grant}
            send={(field) => api.post(`${path}/grant`, zCompanyProfile, { amount: Number(field("amount")) })}
            changes={[COMPANIES]}
          >
            <TextField
              label={words.amount}
              hint={words.amountWhy}
              name="amount"
              type="number"
              min={1}
              required
            />
          </FormButton>
        )}
        <DialogButton kind="quiet" wide label={names.wallet.title} title={words.history(name)}>
          {() => <Wallet path={`${path}/wallet`} />}
        </DialogButton>
      </div>
    </li>
  );
}

function AddCompany() {
  const words = useWords();
  const picker = useRef<HTMLInputElement>(null);
  const send = async (field: (name: string) => string) => {
    const file = picker.current?.files?.[0];
    await api.post(COMPANIES, zCompanyProfile, {
      name: field("name"),
      logo: file && (await asDataAddress(file)),
    });
  };
  return (
    <FormButton
      icon={Plus}
      label={words.add}
      title={words.add}
      submit={words.add}
      send={send}
      changes={[COMPANIES]}
    >
      <TextField label={words.name} name="name" autoComplete="off" required />
      <TextField
        ref={picker}
        label={words.logo}
        hint={words.logoWhy}
        type="file"
        accept="image/png,image/jpeg,image/gif,image/webp"
      />
    </FormButton>
  );
}

function asDataAddress(file: File): Promise<unknown> {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(reader.result);
    reader.onerror = () => reject(new Error(file.name));
    reader.readAsDataURL(file);
  });
}
