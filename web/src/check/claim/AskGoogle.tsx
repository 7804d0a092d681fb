import { api } from "@/api/client";
import { type GoogleAnswer, zGoogleAnswer } from "@/api/schemas";
import { Button } from "@/ui/Button";
import { Dialog } from "@/ui/Dialog";
import { ExternalLink } from "@/ui/Receipt";
import { ErrorNotice, Loading, Notice } from "@/ui/states";
import { useMutation } from "@tanstack/react-query";
import { Search } from "lucide-react";
import { useCheck } from "../result/context";
import { useWords } from "./messages";

/** Google's terms: only for the reader who asks, unmodified, with its suggestions, and kept nowhere. */
export function AskGoogle({ claimId }: { claimId: number }) {
  const words = useWords();
  const { path } = useCheck();
  const ask = useMutation({
    mutationFn: () => api.post(`${path}/claims/${claimId}/ask-google`, zGoogleAnswer),
    gcTime: 0,
  });
  return (
    <>
      <Button kind="quiet" icon={Search} aria-haspopup="dialog" onClick={() => ask.mutate()}>
        {words.askGoogle}
      </Button>
      {!ask.isIdle && (
        <Dialog wide title={words.googleTitle} onClose={ask.reset}>
          {ask.isPending && <Loading label={words.googleAsking} />}
          <ErrorNotice error={ask.error} />
          {ask.data && <Answer answer={ask.data} />}
        </Dialog>
      )}
    </>
  );
}

function Answer({ answer }: { answer: GoogleAnswer }) {
  const words = useWords();
  return (
    <>
      <Notice tone="warn">{words.googleCaveat(answer.model)}</Notice>
      <p className="lines">{answer.text}</p>
      <p className="row small">
        {answer.links.map(({ title, url }, index) => (
          <ExternalLink key={index} href={url}>
            {title ?? url}
          </ExternalLink>
        ))}
      </p>
      {answer.suggestions_html && (
        <iframe
          className="google-suggestions"
          title={words.googleSuggestions}
          sandbox="allow-popups allow-popups-to-escape-sandbox"
          srcDoc={`<base target="_blank">${answer.suggestions_html}`}
        />
      )}
    </>
  );
}
