import { Button } from "@/ui/Button";
import { useCommonWords } from "@/ui/messages";
import { Page } from "@/ui/Page";
import { Component, type ReactNode } from "react";
import { Link } from "wouter";
import { useWords } from "./messages";

export function NotFound() {
  const words = useWords();
  const common = useCommonWords();
  return (
    <Page narrow kicker="404" title={words.notFound} lede={common.missingWhy}>
      <p>
        <Link href="/" className="button primary">
          {common.home}
        </Link>
      </p>
    </Page>
  );
}

function Crashed() {
  const words = useWords();
  return (
    <Page narrow title={words.crashed} lede={words.crashedWhy}>
      <p>
        <Button kind="primary" onClick={() => location.reload()}>
          {words.reload}
        </Button>
      </p>
    </Page>
  );
}

/** Keeps the masthead standing when a section fails to load or to render. */
export class CrashBoundary extends Component<{ children: ReactNode }, { crashed: boolean }> {
  override state = { crashed: false };

  static getDerivedStateFromError() {
    return { crashed: true };
  }

  override render() {
    return this.state.crashed ? <Crashed /> : this.props.children;
  }
}
