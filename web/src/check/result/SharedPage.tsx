import { Loaded, Notice } from "@/ui/states";
import { CheckView } from "./CheckView";
import { PANELS } from "./context";
import { useResult } from "./following";
import { useWords } from "./messages";

export function SharedPage({ token }: { token: string }) {
  const words = useWords();
  const path = `/shared/${token}`;
  return (
    <Loaded query={useResult(path)}>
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
