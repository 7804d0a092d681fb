import { type ComponentProps, type ReactNode, useId } from "react";

/** A form that calls `onSubmit` with its fields, and stays on the page. */
export function Form({
  onSubmit,
  className = "stack",
  ...rest
}: Omit<ComponentProps<"form">, "onSubmit"> & { onSubmit: (field: (name: string) => string) => void }) {
  return (
    <form
      className={className}
      onSubmit={(event) => {
        event.preventDefault();
        // React passes an event up from a dialog's form to the form that opened the dialog.
        event.stopPropagation();
        const fields = new FormData(event.currentTarget);
        onSubmit((name) => {
          const value = fields.get(name);
          return typeof value === "string" ? value : "";
        });
      }}
      {...rest}
    />
  );
}

interface Labelled {
  label: string;
  hint?: ReactNode;
}

interface ControlProps {
  id: string;
  className?: string;
  "aria-describedby"?: string;
}

function Field({
  label,
  hint,
  className = "field",
  children,
}: Labelled & { className?: string; children: (control: ControlProps) => ReactNode }) {
  const id = useId();
  const control = children({ id, "aria-describedby": hint ? `${id}-hint` : undefined });
  return (
    <div className={className}>
      {className === "checkbox" && control}
      <label htmlFor={id}>{label}</label>
      {className === "field" && control}
      {hint && (
        <p id={`${id}-hint`} className="muted small">
          {hint}
        </p>
      )}
    </div>
  );
}

export function TextField({ label, hint, ...rest }: Labelled & ComponentProps<"input">) {
  return (
    <Field {...{ label, hint }}>{(control) => <input className="input" {...control} {...rest} />}</Field>
  );
}

export function TextArea({ label, hint, ...rest }: Labelled & ComponentProps<"textarea">) {
  return (
    <Field {...{ label, hint }}>
      {(control) => <textarea className="input" rows={3} {...control} {...rest} />}
    </Field>
  );
}

export function Select({ label, hint, ...rest }: Labelled & ComponentProps<"select">) {
  return (
    <Field {...{ label, hint }}>{(control) => <select className="input" {...control} {...rest} />}</Field>
  );
}

export function Checkbox({ label, hint, ...rest }: Labelled & ComponentProps<"input">) {
  return (
    <Field {...{ label, hint }} className="checkbox">
      {(control) => <input type="checkbox" {...control} {...rest} />}
    </Field>
  );
}

interface ChoicesProps<Value> {
  label: string;
  options: readonly { value: Value; label: string; description?: string }[];
  value: Value | null;
  onChange: (value: Value) => void;
}

/** A few radio buttons, drawn as one bar. */
export function Choices<Value extends string | number>({
  label,
  options,
  value,
  onChange,
}: ChoicesProps<Value>) {
  const name = useId();
  return (
    <fieldset className="choices">
      <legend>{label}</legend>
      <div>
        {options.map((option) => (
          <label key={option.value}>
            <input
              type="radio"
              name={name}
              aria-description={option.description}
              checked={option.value === value}
              onChange={() => onChange(option.value)}
            />
            {option.label}
          </label>
        ))}
      </div>
    </fieldset>
  );
}
