import { useResource } from "@/api/queries";
import { zCheckResult } from "@/api/schemas";
import { Loaded, Notice } from "@/ui/states";
import { CheckView } from "./CheckView";
import { PANELS } from "./context";
import { useWords } from "./messages";

const POLL_MILLISECONDS = 3000;

export function SharedPage({ token }: { token: string }) {
  const words = useWords();
  const path = `/shared/${token}`;
  const query = useResource(path, zCheckResult, {
    refetchInterval: ({ state }) => state.data?.status === "running" && POLL_MILLISECONDS,
  });
  return (
    <Loaded query={query}>
      {(result) => (
        <CheckView
          {...{ result, path }}
          revealed={PANELS}
          showEverything={() => undefined}
          status={<Notice tone="accent">{words.shared}</Notice>}
        />
      )}
    </Loaded>
  );
}
