import { api } from "@/api/client";
import { useAction } from "@/api/queries";
import { zAccepted } from "@/api/schemas";
import { Button } from "@/ui/Button";
import { ProblemList } from "@/ui/ProblemList";
import { ErrorNotice, Notice } from "@/ui/states";
import { useCheck } from "./context";
import { useWords } from "./messages";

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
  return <ProblemList title={words.problems} problems={result.problems} isOwn={isOwn} />;
}
