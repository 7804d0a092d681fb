import { useLanguage } from "./messages";

/** Dates and numbers as the reader's language writes them. */
export function useFormats() {
  const language = useLanguage();
  return {
    date: (iso: string) => new Date(iso).toLocaleDateString(language, { dateStyle: "medium" }),
    time: (iso: string) =>
      new Date(iso).toLocaleString(language, { dateStyle: "medium", timeStyle: "short" }),
    number: (value: number) => value.toLocaleString(language),
    signed: (value: number) =>
      value.toLocaleString(language, { signDisplay: "exceptZero" }).replace("-", "−"),
    percent: (share: number) => share.toLocaleString(language, { style: "percent" }),
  };
}
