import { api } from "@/api/client";
import { useAction } from "@/api/queries";
import { zAccepted } from "@/api/schemas";
import { ArrowRight } from "lucide-react";
import { useLocation } from "wouter";
import { Button } from "./Button";
import { ErrorNotice } from "./states";

interface ExampleProps {
  /** The API path that starts it. */
  path: string;
  /** Its page's address, without the id. */
  opens: string;
  words: Record<"exampleTitle" | "exampleWhy" | "example", string>;
  isFirstVisit: boolean;
}

/** Offers a bundled example: at length on the first visit, and then as a link. */
export function Example({ path, opens, words, isFirstVisit }: ExampleProps) {
  const [, navigate] = useLocation();
  const start = useAction(async () => {
    const { id } = await api.post(path, zAccepted);
    navigate(`${opens}/${id}`);
  });
  return (
    <>
      <div className={isFirstVisit ? "example first" : "example"}>
        {isFirstVisit && (
          <div className="stack tight">
            <h2>{words.exampleTitle}</h2>
            <p className="small">{words.exampleWhy}</p>
          </div>
        )}
        <Button kind={isFirstVisit ? "plain" : "link"} busy={start.isPending} onClick={() => start.mutate()}>
          {words.example}
          <ArrowRight />
        </Button>
      </div>
      <ErrorNotice error={start.error} />
    </>
  );
}
