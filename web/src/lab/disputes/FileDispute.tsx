import { api } from "@/api/client";
import { type ResearchProject, zDisputeCase } from "@/api/schemas";
import { useUser } from "@/api/session";
import { Select, TextArea } from "@/ui/forms";
import { useState } from "react";
import { useLocation } from "wouter";
import { FormButton } from "@/ui/FormButton";
import { Options } from "../parts";
import { DISPUTES, LONGEST_STATEMENT } from "../projects";
import { useWords } from "./messages";

export function FileDispute({ project }: { project: ResearchProject }) {
  const words = useWords();
  const [, navigate] = useLocation();
  if (!useUser()) return null;
  const send = async (field: (name: string) => string) => {
    await api.post(DISPUTES, zDisputeCase, {
      project_id: project.id,
      grounds: field("grounds"),
      claim: field("claim") || null,
      statement: field("statement"),
    });
    navigate(`/lab/disputes?project=${project.id}`);
  };
  return (
    <FormButton kind="link" label={words.file} title={words.fileTitle} submit={words.send} send={send}>
      <p className="aside">{words.fileWhy}</p>
      <Grounds project={project} />
      <TextArea label={words.why} name="statement" maxLength={LONGEST_STATEMENT} />
    </FormButton>
  );
}

function Grounds({ project }: { project: ResearchProject }) {
  const words = useWords();
  const facts = new Set(
    project.report?.sentences.filter(({ kind }) => kind === "fact").map(({ text }) => text),
  );
  const { false_claim, plagiarism, forged_passages } = words.charges;
  // A commission is never plagiarism.
  const charges = {
    ...(facts.size && { false_claim }),
    ...(!project.commissioned && { plagiarism }),
    forged_passages,
  };
  const [grounds, setGrounds] = useState(Object.keys(charges)[0]);
  return (
    <>
      <Select
        label={words.grounds}
        name="grounds"
        value={grounds}
        onChange={(event) => setGrounds(event.target.value)}
      >
        <Options names={charges} />
      </Select>
      {grounds === "false_claim" && (
        <Select label={words.claim} name="claim">
          {[...facts].map((text) => (
            <option key={text} value={text}>
              {text}
            </option>
          ))}
        </Select>
      )}
    </>
  );
}
