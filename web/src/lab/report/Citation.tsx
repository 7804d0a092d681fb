import type { Receipt, ReportSource } from "@/api/schemas";
import { Button } from "@/ui/Button";
import { Dialog } from "@/ui/Dialog";
import { useCommonWords } from "@/ui/messages";
import { PassageViewer } from "@/ui/Receipt";
import { languageOf, shortAddress } from "@/ui/text";
import { X } from "lucide-react";
import { createContext, type ReactNode, use, useId, useSyncExternalStore } from "react";
import { type Cited, citedBy } from "./layout";
import { useWords } from "./messages";

/** A citation that the reader has opened. `id` is its button's. */
export interface Opened extends Cited {
  id: string;
}

export const Citations = createContext<{ opened?: Opened; open?: (opened?: Opened) => void }>({});

// As in lab.css: from this width there is a column beside the text.
const WIDE = matchMedia("(width >= 64rem)");

function onResize(listener: () => void) {
  WIDE.addEventListener("change", listener);
  return () => WIDE.removeEventListener("change", listener);
}

interface CiteProps {
  cited: Cited;
  label?: string;
  className: string;
  children: ReactNode;
}

export function CiteButton({ cited, label, className, children }: CiteProps) {
  const id = useId();
  const { opened, open } = use(Citations);
  const isOpen = opened?.id === id;
  return (
    <button
      type="button"
      {...{ id, className }}
      aria-label={label}
      aria-expanded={isOpen}
      onClick={() => open?.(isOpen ? undefined : { ...cited, id })}
    >
      {children}
    </button>
  );
}

/** The numbers that follow a sentence. */
export function Marks({ sources, receipts }: { sources: ReportSource[]; receipts: Receipt[] }) {
  const words = useWords();
  const marks = citedBy(sources, receipts).map((cited) => (
    <CiteButton
      key={cited.source.id}
      className="cite"
      cited={cited}
      label={words.cite(cited.source.id, cited.source.title)}
    >
      {cited.source.id}
    </CiteButton>
  ));
  return <span className="marks">{marks}</span>;
}

/** What follows a source's title. */
export function particulars({ title, publisher, date, url }: ReportSource): string {
  const parts = new Set([publisher, date, url && shortAddress(url)]);
  return [...parts].filter((part) => part && part !== title).join(" · ");
}

function focusInPlace(element: HTMLElement | null): void {
  element?.focus({ preventScroll: true });
}

/** The opened citation's passages: beside the text where there is room, and over it where there is not. */
export function CitedPassages({ holder }: { holder: string }) {
  const words = useWords();
  const common = useCommonWords();
  const { opened, open } = use(Citations);
  const isWide = useSyncExternalStore(onResize, () => WIDE.matches);
  if (!opened) return null;
  const { source, receipts, id } = opened;
  const close = () => {
    open?.();
    focusInPlace(document.getElementById(id));
  };
  const passages = (
    <>
      {particulars(source) && <p className="muted small">{particulars(source)}</p>}
      {receipts.map((receipt) => (
        <PassageViewer
          key={`${id}-${receipt.start}-${receipt.end}`}
          {...{ holder, receipt }}
          beside={isWide}
        />
      ))}
    </>
  );
  if (!isWide) {
    return (
      <Dialog wide title={source.title} onClose={close}>
        {passages}
      </Dialog>
    );
  }
  return (
    <section
      key={id}
      ref={focusInPlace}
      className="cited card stack"
      aria-label={words.passage}
      tabIndex={-1}
      onKeyDown={(event) => event.key === "Escape" && close()}
    >
      <div className="dialog-head">
        <p className="kicker">{words.passage}</p>
        <Button kind="quiet" icon={X} aria-label={common.close} onClick={close} />
      </div>
      <h2 lang={languageOf(source.title)}>{source.title}</h2>
      {passages}
    </section>
  );
}
