import { api } from "@/api/client";
import { useAction, useResource } from "@/api/queries";
import { zShare } from "@/api/schemas";
import { useSession } from "@/api/session";
import { Button, CopyField } from "@/ui/Button";
import { DialogButton } from "@/ui/Dialog";
import { ErrorNotice, Loaded, Notice } from "@/ui/states";
import { Link2 } from "lucide-react";
import { useWords } from "./messages";

export function Share({ path }: { path: string }) {
  const words = useWords();
  return (
    <DialogButton icon={Link2} label={words.share} title={words.shareTitle}>
      {() => <ShareLink path={`${path}/share`} />}
    </DialogButton>
  );
}

function ShareLink({ path }: { path: string }) {
  const words = useWords();
  const isLocal = !useSession().data?.auth_required;
  const share = useResource(path, zShare);
  const change = useAction<unknown, boolean>((on) => (on ? api.put(path, zShare) : api.delete(path)), [path]);
  return (
    <>
      <p>{words.shareWhy}</p>
      {isLocal && <Notice>{words.localOnly}</Notice>}
      <Loaded query={share}>
        {({ url }) => (
          <>
            {url && <CopyField label={words.link} value={url} />}
            <p>
              <Button
                kind={url ? "plain" : "primary"}
                busy={change.isPending}
                onClick={() => change.mutate(!url)}
              >
                {url ? words.revoke : words.makeLink}
              </Button>
            </p>
          </>
        )}
      </Loaded>
      <ErrorNotice error={change.error} />
    </>
  );
}
