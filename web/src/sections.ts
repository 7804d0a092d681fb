import { type ComponentType, lazy } from "react";
import type { Language } from "./i18n/messages";

export interface Section {
  /** The addresses that it answers. */
  paths: RegExp;
  /** Loaded at the first visit. It has its own `<Switch>`, which ends with `<NotFound>`. */
  Pages: ComponentType;
  link?: { href: string; label: Record<Language, string> };
  /** Shown without signing in. */
  isPublic?: boolean;
}

export const SECTIONS: readonly Section[] = [
  {
    paths: /^\/($|checks\/)/,
    Pages: lazy(() => import("./check/CheckPages")),
    link: { href: "/", label: { en: "Check", ko: "검증" } },
  },
  {
    paths: /^\/research($|\/)/,
    Pages: lazy(() => import("./lab/ask/ResearchPages")),
    link: { href: "/research", label: { en: "Research", ko: "연구" } },
  },
  {
    paths: /^\/lab\/projects\/[^/]+$/,
    Pages: lazy(() => import("./lab/project/ProjectPage")),
    isPublic: true,
  },
  {
    paths: /^\/(plaza$|lab\/)/,
    Pages: lazy(() => import("./lab/SocietyPages")),
    link: { href: "/plaza", label: { en: "Plaza", ko: "광장" } },
    isPublic: true,
  },
  {
    paths: /^\/play($|\/)/,
    Pages: lazy(() => import("./play/PlayPages")),
    link: { href: "/play", label: { en: "Play", ko: "플레이" } },
  },
  {
    paths: /^\/history$/,
    Pages: lazy(() => import("./check/HistoryPage")),
    link: { href: "/history", label: { en: "History", ko: "기록" } },
  },
  {
    paths: /^\/library$/,
    Pages: lazy(() => import("./library/LibraryPage")),
    link: { href: "/library", label: { en: "Library", ko: "자료실" } },
  },
  {
    paths: /^\/settings$/,
    Pages: lazy(() => import("./settings/SettingsPage")),
    link: { href: "/settings", label: { en: "Settings", ko: "설정" } },
  },
  { paths: /^\/account$/, Pages: lazy(() => import("./account/AccountPage")) },
  { paths: /^\/users$/, Pages: lazy(() => import("./account/UsersPage")) },
  { paths: /^\/shared\//, Pages: lazy(() => import("./check/CheckPages")), isPublic: true },
];
