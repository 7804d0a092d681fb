import { api } from "@/api/client";
import { type ResearchProject, zResearchProject } from "@/api/schemas";
import { Export } from "@/ui/Export";
import { isWebAddress } from "@/ui/text";
import { Megaphone } from "lucide-react";
import { useLocation } from "wouter";
import { DeleteReport } from "../ask/DeleteReport";
import { FormButton } from "@/ui/FormButton";
import { pathsOf } from "../projects";
import { useWords } from "./messages";

export function Actions({ project }: { project: ResearchProject }) {
  const words = useWords();
  const [, navigate] = useLocation();
  const { id, title, report, is_mine } = project;
  const [path] = pathsOf(id);
  const isPrivate = is_mine && !project.public;
  // A bundle holds whole sources, so another's files cannot be had in one.
  const mayBundle =
    is_mine || (report?.sources.length && report.sources.every(({ url }) => isWebAddress(url ?? "")));
  const { bundle, ...formats } = words.formats;
  return (
    <>
      {report && isPrivate && (
        <FormButton
          icon={Megaphone}
          label={words.publish}
          title={words.publishTitle}
          submit={words.publish}
          send={() => api.post(`${path}/publish`, zResearchProject)}
          changes={pathsOf(id)}
        >
          <p>{words.publishWhy}</p>
        </FormButton>
      )}
      {report && (
        <Export
          path={path}
          title={words.exportTitle}
          formats={mayBundle ? { ...formats, bundle } : formats}
        />
      )}
      {isPrivate && (
        <DeleteReport {...{ id, title }} onDeleted={() => navigate("/research/reports", { replace: true })} />
      )}
    </>
  );
}
