import { useSession } from "@/api/session";
import { Page } from "@/ui/Page";
import type { ReactNode } from "react";
import { useWords } from "./messages";

export function WithAccounts({ children }: { children: ReactNode }) {
  const words = useWords();
  if (useSession().data?.auth_required) return children;
  return <Page narrow title={words.accountsOff} lede={words.accountsOffWhy} />;
}
