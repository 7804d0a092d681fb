import type { Language } from "@/i18n/messages";
import type { Source } from "@/ui/sources";
import { looksLikeAddress } from "@/ui/text";

export interface Draft {
  given: File | string;
  sources: Source[];
  all: boolean;
  language: Language;
}

/** The body of `POST /checks`. */
export function checkForm({ given, sources, all, language }: Draft): FormData {
  const form = new FormData();
  if (typeof given === "string") {
    form.set("type", looksLikeAddress(given) ? "url" : "text");
    form.set("content", given);
  } else {
    form.set("file", given);
  }
  for (const source of sources) form.append("sources", source);
  form.set("all", String(all));
  form.set("language", language);
  return form;
}
