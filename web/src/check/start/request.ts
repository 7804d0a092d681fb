import type { Language } from "@/i18n/messages";
import type { Source } from "@/ui/sources";

export interface Draft {
  given: File | string;
  sources: Source[];
  all: boolean;
  language: Language;
}

/** One word that names a site, with or without its scheme. A file's name is not one. */
export function looksLikeAddress(text: string): boolean {
  const word = text.trim();
  if (/^https?:\/\/\S+$/i.test(word)) return true;
  const isFileName = /^[^/]+\.(pdf|docx?|hwpx?|txt|md|html?|csv|xlsx|png|jpe?g)$/i.test(word);
  return !isFileName && /^([a-z\d-]+\.)+[a-z]{2,}(:\d+)?([/?#]\S*)?$/i.test(word);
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
