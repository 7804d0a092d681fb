import { api } from "@/api/client";
import { queries, refresh } from "@/api/queries";
import { ConfirmButton } from "@/ui/Dialog";
import { useCommonWords } from "@/ui/messages";
import { Trash2 } from "lucide-react";
import { COMMISSIONS, pathsOf } from "../projects";
import { useWords } from "./messages";

export function DeleteReport({
  id,
  title,
  onDeleted,
}: {
  id: string;
  title: string;
  onDeleted?: () => void;
}) {
  const words = useWords();
  const [path] = pathsOf(id);
  const remove = async () => {
    await api.delete(path);
    onDeleted?.();
    queries.removeQueries({ predicate: ({ queryKey }) => String(queryKey[0]).startsWith(path) });
    await refresh(COMMISSIONS);
  };
  return (
    <ConfirmButton
      kind="quiet"
      icon={Trash2}
      title={words.deleteTitle(title)}
      confirm={useCommonWords().delete}
      action={remove}
    >
      {words.deleteWhy}
    </ConfirmButton>
  );
}
