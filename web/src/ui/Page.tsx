import { type ReactNode, useEffect, useId } from "react";
import { languageOf } from "./text";

interface PageProps {
  title: string;
  kicker?: ReactNode;
  lede?: ReactNode;
  actions?: ReactNode;
  narrow?: boolean;
  children?: ReactNode;
}

/** A page with its one `h1`, which also names the browser's tab. */
export function Page({ title, kicker, lede, actions, narrow, children }: PageProps) {
  useEffect(() => {
    document.title = `${title} · Assay`;
  }, [title]);
  return (
    <div className={narrow ? "page stack narrow" : "page stack"}>
      <header className="page-head">
        <div className="stack">
          {kicker && <p className="kicker">{kicker}</p>}
          <h1 lang={languageOf(title)}>{title}</h1>
          {lede && <p className="lede">{lede}</p>}
        </div>
        {actions && <div className="row">{actions}</div>}
      </header>
      {children}
    </div>
  );
}

export function Section({ title, actions, children }: Pick<PageProps, "title" | "actions" | "children">) {
  const id = useId();
  return (
    <section className="stack" aria-labelledby={id}>
      <div className="section-head row spread">
        <h2 id={id}>{title}</h2>
        {actions}
      </div>
      {children}
    </section>
  );
}
