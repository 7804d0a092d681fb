import { Check, createLucideIcon, Ellipsis, type LucideIcon, X } from "lucide-react";
import type { ReactNode } from "react";
import type { Judgement } from "@/api/schemas";
import { useCommonWords } from "./messages";

export type Tone = "neutral" | "accent" | "good" | "warn" | "bad";
export type Status = Judgement["status"];

const Question = createLucideIcon("question", [
  ["path", { d: "M7.5 8.5a4.6 4.6 0 1 1 7 4c-1.6 1-2.5 1.6-2.5 3M12 20h.01", key: "mark" }],
]);

/** Each verdict has a symbol as well as a colour, so that nobody needs to tell the colours apart. */
export const STATUS_STYLES: Record<Status, { tone: Tone; icon: LucideIcon }> = {
  verified: { tone: "good", icon: Check },
  distorted: { tone: "bad", icon: X },
  context_missing: { tone: "warn", icon: Ellipsis },
  unverifiable: { tone: "neutral", icon: Question },
};
export const STATUSES = Object.keys(STATUS_STYLES) as Status[];

interface BadgeProps {
  tone?: Tone;
  icon?: LucideIcon;
  children: ReactNode;
}

export function Badge({ tone = "neutral", icon: Icon, children }: BadgeProps) {
  return (
    <span className="badge" data-tone={tone}>
      {Icon && <Icon />}
      {children}
    </span>
  );
}

export function StatusBadge({ status, count }: { status: Status; count?: number }) {
  const name = useCommonWords().status[status];
  return <Badge {...STATUS_STYLES[status]}>{count === undefined ? name : `${name} ${count}`}</Badge>;
}

/** A thin bar for a value from 0 to 100. */
export function Meter({ label, value, tone = "accent" }: { label: string; value: number; tone?: Tone }) {
  return (
    <div className="meter" data-tone={tone} role="progressbar" aria-label={label} aria-valuenow={value}>
      <div style={{ width: `${value}%` }} />
    </div>
  );
}
