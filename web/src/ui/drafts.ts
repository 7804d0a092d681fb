import { withStorage } from "@/shell/preferences";
import { useState } from "react";

/** Text being typed, which survives a reload of this tab. */
export function useDraft(name: string): [string, (text: string) => void] {
  const key = `assay.draft.${name}`;
  const [text, setText] = useState(() => withStorage(() => sessionStorage.getItem(key)) ?? "");
  return [
    text,
    (typed) => {
      setText(typed);
      withStorage(() => (typed ? sessionStorage.setItem(key, typed) : sessionStorage.removeItem(key)));
    },
  ];
}
