import { language, usePreference } from "@/shell/preferences";

export type Language = ReturnType<typeof language.get>;

export function useLanguage(): Language {
  return usePreference(language);
}

/** Makes a hook that gives the reader's words. A key that only one language has fails to compile. */
export function defineMessages<Words>(words: { en: Words; ko: NoInfer<Words> }): () => Words {
  return function useWords() {
    return words[useLanguage()];
  };
}

/** "1 claim", "2,000 claims". */
export function counted(count: number, one: string, many = `${one}s`): string {
  return `${count.toLocaleString("en")} ${count === 1 ? one : many}`;
}
