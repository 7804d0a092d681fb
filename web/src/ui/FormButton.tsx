import { useAction } from "@/api/queries";
import { Button } from "./Button";
import { DialogButton } from "./Dialog";
import { Form } from "./forms";
import { useCommonWords } from "./messages";
import { ErrorNotice } from "./states";
import type { ComponentProps, ReactNode } from "react";

interface Asking {
  /** The label of the button that sends it. */
  submit: string;
  send: (field: (name: string) => string) => Promise<unknown>;
  /** The paths to load again afterwards. */
  changes?: string[];
  /** Shown in place of the form once it is sent. Without it, the dialog closes. */
  outcome?: ReactNode;
  children: ReactNode;
}

/** A button that opens a form. A refusal is shown in the form, which keeps what was typed. */
export function FormButton({
  submit,
  send,
  changes,
  outcome,
  children,
  ...rest
}: Asking & Omit<ComponentProps<typeof DialogButton>, "children">) {
  return (
    <DialogButton {...rest}>
      {(close) => <AskingForm {...{ submit, send, changes, outcome, children, close }} />}
    </DialogButton>
  );
}

function AskingForm({ submit, send, changes, outcome, children, close }: Asking & { close: () => void }) {
  const common = useCommonWords();
  const action = useAction(send, changes);
  if (action.isSuccess && outcome) return outcome;
  return (
    <Form
      onSubmit={(field) =>
        action.isPending || action.mutate(field, { onSuccess: outcome ? undefined : close })
      }
    >
      {children}
      <ErrorNotice error={action.error} />
      <div className="row">
        <Button kind="primary" type="submit" busy={action.isPending}>
          {submit}
        </Button>
        <Button onClick={close}>{common.cancel}</Button>
      </div>
    </Form>
  );
}
