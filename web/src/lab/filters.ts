import { useSearchParams } from "wouter";

/** A choice that is kept in the page's address, so that it outlasts a reload and can be linked to. */
export function useFilter(name: string): [string, (value: string) => void] {
  const [parameters, setParameters] = useSearchParams();
  return [
    parameters.get(name) ?? "",
    (value) => {
      const next = new URLSearchParams(parameters);
      if (value) next.set(name, value);
      else next.delete(name);
      setParameters(next, { replace: true });
    },
  ];
}

/** A path with those of the values that are not empty. */
export function withQuery(path: string, values: Record<string, string | number>): string {
  const given = Object.entries(values).filter(([, value]) => value !== "");
  return `${path}?${new URLSearchParams(given.map(([name, value]) => [name, String(value)]))}`;
}
