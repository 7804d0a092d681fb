import { type ReactNode, useId } from "react";

/** A small section in the column beside a page's main text. */
export function RailPart({
  title,
  aside,
  children,
}: {
  title: string;
  aside?: ReactNode;
  children: ReactNode;
}) {
  const id = useId();
  return (
    <section className="rail-part stack" aria-labelledby={id}>
      <div className="row spread">
        <h2 id={id} className="kicker">
          {title}
        </h2>
        <span className="muted small">{aside}</span>
      </div>
      {children}
    </section>
  );
}
