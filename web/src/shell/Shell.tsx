import "./shell.css";
import { SECTIONS } from "@/sections";
import { useSession } from "@/api/session";
import { Loaded, Loading } from "@/ui/states";
import { lazy, Suspense, useEffect, useRef } from "react";
import { useLocation } from "wouter";
import { CrashBoundary, NotFound } from "./DeadEnds";
import { Masthead } from "./Masthead";
import { useWords } from "./messages";

const SignInPage = lazy(() => import("@/account/SignInPage"));

export function Shell() {
  const session = useSession();
  const words = useWords();
  const [path] = useLocation();
  const section = SECTIONS.find(({ paths }) => paths.test(path));
  const Pages = section?.Pages ?? NotFound;
  const main = useRef<HTMLElement>(null);
  const shown = useRef(path);
  useEffect(() => {
    // Start a new page at its top, for the eye and for the keyboard, as a full load would.
    if (shown.current === path) return;
    shown.current = path;
    scrollTo(0, 0);
    main.current?.focus({ preventScroll: true });
  }, [path]);
  return (
    <>
      <a className="skip-link button primary" href="#content">
        {words.skip}
      </a>
      <Masthead current={section} />
      <main id="content" ref={main} tabIndex={-1}>
        <CrashBoundary key={path}>
          <Suspense fallback={<Loading />}>
            <Loaded query={session}>
              {({ user }) => (user || section?.isPublic ? <Pages /> : <SignInPage />)}
            </Loaded>
          </Suspense>
        </CrashBoundary>
      </main>
      <footer className="colophon muted small">{words.motto}</footer>
    </>
  );
}
