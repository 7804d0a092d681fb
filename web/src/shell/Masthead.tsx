import { useSession } from "@/api/session";
import { useLanguage } from "@/i18n/messages";
import { type Section, SECTIONS } from "@/sections";
import { Button } from "@/ui/Button";
import { Moon, Sun, UserRound } from "lucide-react";
import { Link } from "wouter";
import { useWords } from "./messages";
import { language, theme, usePreference } from "./preferences";

export function Masthead({ current }: { current: Section | undefined }) {
  const words = useWords();
  const session = useSession().data;
  const reading = useLanguage();
  const chosen = usePreference(theme);
  const isDark = chosen === "system" ? matchMedia("(prefers-color-scheme: dark)").matches : chosen === "dark";
  const other = reading === "en" ? "ko" : "en";
  return (
    <header className="masthead">
      <Link href="/" className="wordmark" lang="en">
        Assay
      </Link>
      <nav aria-label={words.sections}>
        {SECTIONS.map(
          (section) =>
            section.link &&
            (session?.user !== null || section.isPublic) && (
              <Link
                key={section.link.href}
                href={section.link.href}
                aria-current={section === current || undefined}
              >
                {section.link.label[reading]}
              </Link>
            ),
        )}
      </nav>
      <div className="row">
        {session?.auth_required && (
          <Link href="/account" className="button quiet account-link">
            <UserRound />
            <span>{session.user?.name ?? words.signIn}</span>
          </Link>
        )}
        <Button kind="quiet" lang={other} onClick={() => language.set(other)}>
          {other === "ko" ? "한국어" : "English"}
        </Button>
        <Button
          kind="quiet"
          icon={isDark ? Sun : Moon}
          aria-label={isDark ? words.toLight : words.toDark}
          onClick={() => theme.set(isDark ? "light" : "dark")}
        />
      </div>
    </header>
  );
}
