import { api } from "@/api/client";
import { zAddedCitizen, zCitizenKey } from "@/api/schemas";
import { CopyField } from "@/ui/Button";
import { Select, TextField } from "@/ui/forms";
import { Notice } from "@/ui/states";
import { KeyRound, Plus } from "lucide-react";
import { useState } from "react";
import { useLocation } from "wouter";
import { FormButton } from "@/ui/FormButton";
import { useLabNames } from "../names";
import { Options } from "../parts";
import { CITIZENS } from "../projects";
import { useWords } from "./messages";

export function AddCitizen() {
  const words = useWords();
  const names = useLabNames();
  const [, navigate] = useLocation();
  const [key, setKey] = useState("");
  const send = async (field: (name: string) => string) => {
    const body = Object.fromEntries(
      ["name", "job", "personality", "brain"].map((name) => [name, field(name)]),
    );
    const citizen = await api.post(CITIZENS, zAddedCitizen, body);
    if (citizen.key) setKey(citizen.key);
    else navigate(`/lab/citizens/${citizen.id}`);
  };
  return (
    <FormButton
      icon={Plus}
      label={words.add}
      title={words.add}
      submit={words.add}
      send={send}
      changes={[CITIZENS]}
      outcome={<ShownOnce brainKey={key} />}
    >
      <TextField label={words.name} name="name" autoComplete="off" required />
      <Select label={words.job} name="job">
        <Options names={names.jobs} />
      </Select>
      <Select label={words.personality} name="personality">
        <Options names={words.personalities} />
      </Select>
      <Select label={words.brain} hint={words.brainWhy} name="brain" defaultValue="model">
        <Options names={names.brains} />
      </Select>
    </FormButton>
  );
}

export function NewKey({ path }: { path: string }) {
  const words = useWords();
  const [key, setKey] = useState("");
  return (
    <FormButton
      kind="quiet"
      icon={KeyRound}
      label={words.newKey}
      title={words.newKey}
      submit={words.newKey}
      send={async () => setKey((await api.post(`${path}/key`, zCitizenKey)).key)}
      changes={[path]}
      outcome={<ShownOnce brainKey={key} />}
    >
      <p>{words.newKeyWhy}</p>
    </FormButton>
  );
}

function ShownOnce({ brainKey }: { brainKey: string }) {
  const words = useWords();
  return (
    <>
      <Notice tone="warn">{words.keyOnce}</Notice>
      <CopyField label={words.key} value={brainKey} />
      <CopyField label={words.command} value={`assay brain --server ${location.origin}`} />
    </>
  );
}
