import { useSyncExternalStore } from "react";

export interface Preference<Value> {
  get: () => Value;
  set: (value: Value) => void;
  subscribe: (listener: () => void) => () => void;
}

/** A choice that this browser remembers, or keeps for the visit where storage is blocked. */
export function definePreference<const Value extends string>(
  name: string,
  values: readonly Value[],
  fallback: NoInfer<Value>,
): Preference<Value> {
  const key = `assay.${name}`;
  const listeners = new Set<() => void>();
  const stored = withStorage(() => localStorage.getItem(key));
  let current = values.find((value) => value === stored) ?? fallback;
  return {
    get: () => current,
    set(value) {
      current = value;
      withStorage(() => localStorage.setItem(key, value));
      listeners.forEach((listener) => listener());
    },
    subscribe(listener) {
      listeners.add(listener);
      return () => listeners.delete(listener);
    },
  };
}

export function usePreference<Value>(preference: Preference<Value>): Value {
  return useSyncExternalStore(preference.subscribe, preference.get);
}

/** Storage may be blocked or full, which is no reason to fail. */
export function withStorage<Result>(action: () => Result): Result | undefined {
  try {
    return action();
  } catch {
    return undefined;
  }
}

export const language = definePreference(
  "language",
  ["en", "ko"],
  navigator.language.startsWith("ko") ? "ko" : "en",
);
export const theme = definePreference("theme", ["system", "light", "dark"], "system");
export const findings = definePreference("findings", ["ask", "tell"], "ask");

/** Keep the document's language and colours as they were chosen. */
export function applyPreferences(): void {
  const apply = () => {
    document.documentElement.lang = language.get();
    document.documentElement.dataset.theme = theme.get();
  };
  apply();
  language.subscribe(apply);
  theme.subscribe(apply);
}
