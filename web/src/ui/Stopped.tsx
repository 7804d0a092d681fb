import { api } from "@/api/client";
import { useAction } from "@/api/queries";
import { type Problem, zAccepted } from "@/api/schemas";
import { Button } from "./Button";
import { useCommonWords } from "./messages";
import { ErrorNotice, Notice } from "./states";

interface Props {
  title: string;
  /** The last is why it stopped. */
  problems: Problem[];
  path: string;
  /** The route under `path` that takes the work up again. */
  verb: "retry" | "resume";
  isOwn: boolean;
}

/** Work that stopped part of the way, and for its owner a way to go on. */
export function Stopped({ title, problems, path, verb, isOwn }: Props) {
  const words = useCommonWords();
  const resume = useAction(() => api.post(`${path}/${verb}`, zAccepted), [path]);
  return (
    <Notice tone="bad">
      <strong>{title}</strong>
      <p>{problems.at(-1)?.message}</p>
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
