import type { CheckResult, Dialogue, Finding } from "@/api/schemas";
import { createContext, use } from "react";

export type Panel = Dialogue["revealed"][number];
export const PANELS: readonly Panel[] = ["sources", "views", "instincts"];

export interface OpenCheck {
  result: CheckResult;
  /** Its path in the API. */
  path: string;
  /** False for someone who only holds a shared link. */
  isOwn: boolean;
  findings: ReadonlyMap<number, Finding>;
  revealed: readonly Panel[];
  showEverything: () => void;
  showClaim: (id: number) => void;
  showPanel: (panel: Panel) => void;
}

export const CheckContext = createContext<OpenCheck | null>(null);

export function useCheck(): OpenCheck {
  const check = use(CheckContext);
  if (!check) throw new Error("useCheck needs a CheckContext around it");
  return check;
}

/** The ref of a `.keeps-up` column, whose style needs its height. */
export function measureHeight(column: HTMLElement | null) {
  if (!column) return;
  const observer = new ResizeObserver(() => column.style.setProperty("--height", `${column.offsetHeight}px`));
  observer.observe(column);
  return () => observer.disconnect();
}

/** Brings a part of the page into view and gives it the keyboard, once React has drawn it. */
export function goTo(id: string, block: ScrollLogicalPosition = "start"): void {
  requestAnimationFrame(() => {
    const element = document.getElementById(id);
    element?.focus({ preventScroll: true });
    element?.scrollIntoView({ block });
  });
}
