import { usePaged } from "@/api/queries";
import { type User, zPageUser } from "@/api/schemas";
import { useFormats } from "@/i18n/formats";
import { Badge } from "@/ui/Badge";
import { DialogButton } from "@/ui/Dialog";
import { Page } from "@/ui/Page";
import { Loaded, ShowMore } from "@/ui/states";
import { Table } from "@/ui/Table";
import { Pencil, Plus } from "lucide-react";
import { useWords } from "./messages";
import { AddUser, EditUser } from "./UserForms";
import { WithAccounts } from "./WithAccounts";

export default function UsersPage() {
  const words = useWords();
  const users = usePaged("/users", zPageUser);
  const add = users.data && (
    <DialogButton kind="primary" icon={Plus} label={words.addUser} title={words.addUser}>
      {(close) => <AddUser close={close} />}
    </DialogButton>
  );
  return (
    <WithAccounts>
      <Page narrow title={words.users} lede={words.usersLede} actions={add}>
        <Loaded query={users}>{(rows) => <Users rows={rows} />}</Loaded>
        <ShowMore query={users} />
      </Page>
    </WithAccounts>
  );
}

function Users({ rows }: { rows: User[] }) {
  const words = useWords();
  const formats = useFormats();
  return (
    <Table
      caption={words.users}
      rows={rows}
      rowKey={({ id }) => id}
      columns={[
        { heading: words.name, cell: ({ name }) => name },
        { heading: words.role, cell: ({ role }) => words.roles[role] },
        {
          heading: words.state,
          cell: ({ disabled }) => (
            <Badge tone={disabled ? "bad" : "good"}>{disabled ? words.disabled : words.active}</Badge>
          ),
        },
        { heading: words.created, wideOnly: true, cell: (user) => formats.date(user.created_at) },
        {
          heading: words.edit,
          unlabelled: true,
          end: true,
          cell: (user) => (
            <DialogButton kind="quiet" icon={Pencil} title={words.editTitle(user.name)}>
              {(close) => <EditUser {...{ user, close }} />}
            </DialogButton>
          ),
        },
      ]}
    />
  );
}
