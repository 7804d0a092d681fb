import { useMutation } from "@tanstack/react-query";
import { X } from "lucide-react";
import { type ReactNode, useId, useLayoutEffect, useRef, useState } from "react";
import { createPortal } from "react-dom";
import { Button, type ButtonProps } from "./Button";
import { useCommonWords } from "./messages";
import { ErrorNotice } from "./states";

interface DialogProps {
  title: string;
  wide?: boolean;
  onClose: () => void;
  children: ReactNode;
}

/** What a dialog does may remove the button that opened it, and the focus with it. */
function keepFocusOnPage(): void {
  if (document.activeElement === document.body)
    document.querySelector("main")?.focus({ preventScroll: true });
}

/** Open for as long as it is rendered. The browser traps the focus, and gives it back on closing. */
export function Dialog({ title, wide, onClose, children }: DialogProps) {
  const words = useCommonWords();
  const id = useId();
  const ref = useRef<HTMLDialogElement>(null);
  useLayoutEffect(() => {
    const dialog = ref.current;
    dialog?.showModal();
    dialog?.querySelector<HTMLElement>("textarea, select, input:not([hidden], [readonly])")?.focus();
    return () => {
      dialog?.close();
      queueMicrotask(keepFocusOnPage);
    };
  }, []);
  return createPortal(
    <dialog
      ref={ref}
      className={wide ? "dialog wide" : "dialog"}
      aria-labelledby={id}
      onClose={(event) => {
        if (!event.currentTarget.open) onClose();
      }}
    >
      <div className="stack">
        <div className="dialog-head">
          <h2 id={id}>{title}</h2>
          <Button kind="quiet" icon={X} aria-label={words.close} onClick={onClose} />
        </div>
        {children}
      </div>
    </dialog>,
    document.body,
  );
}

interface DialogButtonProps extends Omit<ButtonProps, "children"> {
  label?: ReactNode;
  title: string;
  wide?: boolean;
  children: (close: () => void) => ReactNode;
}

/** A button with the dialog that it opens. With no label, it is named by the dialog's title. */
export function DialogButton({ label, title, wide, children, ...rest }: DialogButtonProps) {
  const [open, setOpen] = useState(false);
  const close = () => setOpen(false);
  return (
    <>
      <Button
        aria-haspopup="dialog"
        aria-label={label ? undefined : title}
        {...rest}
        onClick={() => setOpen(true)}
      >
        {label}
      </Button>
      {open && (
        <Dialog {...{ title, wide }} onClose={close}>
          {children(close)}
        </Dialog>
      )}
    </>
  );
}

interface Confirmation {
  confirm: string;
  action: () => Promise<unknown>;
  children: ReactNode;
}

/** Asks before doing what cannot be undone. */
export function ConfirmButton({
  confirm,
  action,
  children,
  ...rest
}: Confirmation & Omit<DialogButtonProps, "children">) {
  return (
    <DialogButton {...rest}>{(close) => <Confirm {...{ confirm, action, children, close }} />}</DialogButton>
  );
}

function Confirm({ confirm, action, children, close }: Confirmation & { close: () => void }) {
  const words = useCommonWords();
  const act = useMutation({ mutationFn: action, onSuccess: close });
  return (
    <>
      <p>{children}</p>
      <ErrorNotice error={act.error} />
      <div className="row">
        <Button kind="danger" busy={act.isPending} onClick={() => act.mutate()}>
          {confirm}
        </Button>
        <Button onClick={close}>{words.cancel}</Button>
      </div>
    </>
  );
}
