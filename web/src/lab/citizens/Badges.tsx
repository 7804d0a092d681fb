import "./citizens.css";
import type { EarnedBadge } from "@/api/schemas";
import { useFormats } from "@/i18n/formats";
import { Award, HeartHandshake, PenLine, SearchCheck, Sprout, TowerControl, Trophy } from "lucide-react";
import { CitizenLink } from "../parts";

const ICONS = {
  rookie: Sprout,
  top_researcher: Award,
  fact_master: SearchCheck,
  best_editor: PenLine,
  contributor: HeartHandshake,
  lighthouse: TowerControl,
  monthly_best: Trophy,
};

/** Each with its reason, and then its effect or, if `named`, who earned it. */
export function Badges({ badges, named }: { badges: EarnedBadge[]; named?: boolean }) {
  const formats = useFormats();
  return (
    <ul className="medals stack">
      {badges.map(({ type, name, reason, effect, earned_at, citizen_id, citizen_name }, index) => {
        const Icon = ICONS[type];
        return (
          <li key={index} className="person">
            <span className="portrait">
              <Icon />
            </span>
            <div>
              <strong>{name}</strong>
              <p>{reason}</p>
              <p className="aside">
                {named ? <CitizenLink id={citizen_id} name={citizen_name} /> : effect} ·{" "}
                {formats.date(earned_at)}
              </p>
            </div>
          </li>
        );
      })}
    </ul>
  );
}

/** A citizen's kinds of badge, small enough for a table. */
export function BadgeMarks({ badges }: { badges: EarnedBadge[] }) {
  const kinds = new Map(badges.map(({ type, name }) => [type, name]));
  return (
    <span className="badge-marks">
      {[...kinds].map(([type, name]) => {
        const Icon = ICONS[type];
        return (
          <span key={type} role="img" aria-label={name} title={name}>
            <Icon />
          </span>
        );
      })}
    </span>
  );
}
