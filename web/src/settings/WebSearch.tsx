import type { Setup } from "@/api/schemas";
import { useUser } from "@/api/session";
import { Button } from "@/ui/Button";
import { Checkbox } from "@/ui/forms";
import { ErrorNotice, Notice } from "@/ui/states";
import { useWords } from "./messages";
import { useSetup, useWebSearchChoice } from "./setup";

/** Asked until it is answered, and then never again. */
export function WebSearchOffer() {
  const words = useWords();
  const setup = useSetup().data;
  const choose = useWebSearchChoice();
  const isAdmin = useUser()?.role === "admin";
  if (!isAdmin || !setup || setup.offline || setup.web_search !== null) return null;
  return (
    <Notice>
      <strong>{words.offer}</strong>
      <p>{words.caveat}</p>
      <div className="row">
        <Button onClick={() => choose.mutate(true)}>{words.accept}</Button>
        <Button kind="quiet" onClick={() => choose.mutate(false)}>
          {words.decline}
        </Button>
      </div>
      <ErrorNotice error={choose.error} />
    </Notice>
  );
}

export function WebSearchSwitch({ setup }: { setup: Setup }) {
  const words = useWords();
  const choose = useWebSearchChoice();
  const isAdmin = useUser()?.role === "admin";
  return (
    <>
      <Checkbox
        label={words.webSearch}
        hint={isAdmin ? words.caveat : `${words.caveat} ${words.adminOnly}`}
        disabled={!isAdmin}
        checked={choose.isPending ? choose.variables : setup.web_search === true}
        onChange={(event) => choose.mutate(event.target.checked)}
      />
      <ErrorNotice error={choose.error} />
    </>
  );
}
