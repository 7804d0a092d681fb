import { api } from "@/api/client";
import { SESSION, useAction } from "@/api/queries";
import { type User, zLimits, zUser } from "@/api/schemas";
import { Button } from "@/ui/Button";
import { Checkbox, Form, Select, TextField } from "@/ui/forms";
import { useCommonWords } from "@/ui/messages";
import { ErrorNotice } from "@/ui/states";
import { useWords } from "./messages";

const LIMITS = zLimits.keyof().options;

function RoleField({ role }: Pick<User, "role">) {
  const words = useWords();
  return (
    <Select label={words.role} name="role" defaultValue={role}>
      <option value="member">{words.roles.member}</option>
      <option value="admin">{words.roles.admin}</option>
    </Select>
  );
}

export function AddUser({ close }: { close: () => void }) {
  const words = useWords();
  const add = useAction((body: object) => api.post("/users", zUser, body), ["/users"]);
  return (
    <Form
      onSubmit={(field) =>
        add.mutate(
          { name: field("name"), password: field("password"), role: field("role") },
          { onSuccess: close },
        )
      }
    >
      <TextField label={words.name} name="name" autoComplete="off" autoCapitalize="none" required />
      <TextField
        label={words.password}
        name="password"
        type="password"
        autoComplete="new-password"
        required
      />
      <RoleField role="member" />
      <ErrorNotice error={add.error} />
      <p>
        <Button kind="primary" type="submit" busy={add.isPending}>
          {words.create}
        </Button>
      </p>
    </Form>
  );
}

export function EditUser({ user, close }: { user: User; close: () => void }) {
  const words = useWords();
  const common = useCommonWords();
  const save = useAction((body: object) => api.patch(`/users/${user.id}`, zUser, body), ["/users", SESSION]);
  const submit = (field: (name: string) => string) => {
    const limits = LIMITS.map((name) => [name, field(name) ? Number(field(name)) : null] as const);
    const change = {
      role: field("role"),
      disabled: Boolean(field("disabled")),
      password: field("password") || null,
      own_limits: Object.fromEntries(limits),
    };
    save.mutate(change, { onSuccess: close });
  };
  return (
    <Form onSubmit={submit}>
      <TextField
        label={words.newPassword}
        hint={words.keepPassword}
        name="password"
        type="password"
        autoComplete="new-password"
      />
      <RoleField role={user.role} />
      {LIMITS.map((name) => (
        <TextField
          key={name}
          label={words.limitNames[name]}
          name={name}
          type="number"
          min={0}
          step="any"
          placeholder={words.serverDefault}
          defaultValue={user.own_limits[name] ?? ""}
        />
      ))}
      <Checkbox
        label={words.disable}
        hint={words.disableHint}
        name="disabled"
        defaultChecked={user.disabled}
      />
      <ErrorNotice error={save.error} />
      <p>
        <Button kind="primary" type="submit" busy={save.isPending}>
          {common.save}
        </Button>
      </p>
    </Form>
  );
}
