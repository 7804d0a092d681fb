import { api } from "@/api/client";
import { queries, refresh } from "@/api/queries";
import { ConfirmButton } from "@/ui/Dialog";
import { useCommonWords } from "@/ui/messages";
import { Trash2 } from "lucide-react";
import { useCheckWords } from "./messages";

export function DeleteCheck({ id, title, onDeleted }: { id: string; title: string; onDeleted?: () => void }) {
  const words = useCheckWords();
  const common = useCommonWords();
  const remove = async () => {
    await api.delete(`/checks/${id}`);
    onDeleted?.();
    queries.removeQueries({ predicate: ({ queryKey }) => String(queryKey[0]).startsWith(`/checks/${id}`) });
    await refresh("/checks");
  };
  return (
    <ConfirmButton
      kind="quiet"
      icon={Trash2}
      title={words.deleteTitle(title)}
      confirm={common.delete}
      action={remove}
    >
      {words.deleteWhy}
    </ConfirmButton>
  );
}
